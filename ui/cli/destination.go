package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"overlook/ui/files"
)

// newOutputPolicy returns the policy of --force. It protects inputPaths, and a file on standard input.
func (a *app) newOutputPolicy(inputPaths ...string) files.Policy {
	policy := files.NewPolicy(a.forcesOverwrite, inputPaths...)
	if stdin, isFile := a.stdin.(*os.File); isFile {
		info, err := stdin.Stat()
		if err == nil {
			policy.Inputs = append(policy.Inputs, info)
		}
	}
	return policy
}

// outputDirectory is the --out directory of a command that has one set of outputs.
type outputDirectory struct {
	path   string
	owner  files.Owner
	policy files.Policy
}

// checkOutputDirectory returns an error if --out is given and command could not write one of names there.
func (a *app) checkOutputDirectory(command *cobra.Command, names []string, inputs ...string) (outputDirectory, error) {
	if a.outputPath == "" {
		return outputDirectory{}, nil
	}
	owner := files.Owner{Command: command.Name()}
	policy := a.newOutputPolicy(inputs...)
	err := policy.CheckDirectory(a.outputPath, files.Claim{Owner: owner, Names: names})
	return outputDirectory{path: a.outputPath, owner: owner, policy: policy}, err
}

// writeFiles replaces the command's earlier outputs by outputs.
func (d outputDirectory) writeFiles(ctx context.Context, outputs ...files.File) error {
	return d.policy.WriteDirectory(ctx, d.path, d.owner, outputs...)
}
