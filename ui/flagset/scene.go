package flagset

import (
	"slices"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
	"overlook/sim/search"
)

const (
	defaultTrainingDisplayCount = 100
	objectFeatures              = "object"
	pixelFeatures               = "pixel"
	noSingleton                 = "none"
)

// SceneArgs describes a scene, as a named scene with overrides, and its observer.
type SceneArgs struct {
	Name                 *string
	TrainingDisplayCount *int
	Memory               *int
	Layout               *display.Layout
	SetSize              *int
	Target               *display.Appearance
	Distractors          []display.Appearance
	Singleton            string // COLOR:ANGLE[:SHAPE] or "none"
	Method               *string
	Features             *string
	BasisPath            string
	Seed                 *compute.Seed
}

// Scene has the flags of a search.Experiment's scene, observer and seed.
var Scene = Table[SceneArgs]{
	newOptional("scene", "default, conjunction, similarity, similarity-near, pixel-blindness, foils, "+
		"lightness, capture, tva-orientation, tva-luminance, a task such as task2-a, or a workspace",
		func(a *SceneArgs) **string { return &a.Name }, ParseText).
		WithDefault(search.Default.Name).WithCompletions(listSceneNames()...),
	newOptional("practice", "displays seen before the test",
		func(a *SceneArgs) **int { return &a.TrainingDisplayCount }, parseInteger).
		WithDefault(defaultTrainingDisplayCount),
	newOptional("memory", "forget practice: a display seen j displays ago has the weight (1 − 1/`N`)^j "+
		"(default: no forgetting)",
		func(a *SceneArgs) **int { return &a.Memory }, parseInteger),
	newOptional("layout", "the `LAYOUT`: ROWSxCOLUMNS up to 32x32, or ringN up to ring64 (default: the scene's)",
		func(a *SceneArgs) **display.Layout { return &a.Layout }, display.ParseLayout),
	newOptional("set-size", "the number of distractors (default: the scene's)",
		func(a *SceneArgs) **int { return &a.SetSize }, parseInteger),
	newOptional("target", "the target, as `COLOR:ANGLE[:SHAPE]` (red, yellow, green, blue, black, white or "+
		"gray0 to gray100; degrees clockwise from vertical; bar, circle, diamond or cross)",
		func(a *SceneArgs) **display.Appearance { return &a.Target }, display.ParseAppearance),
	NewList("distractor", "a kind of distractor, as `COLOR:ANGLE[:SHAPE]`; repeatable",
		func(a *SceneArgs) *[]display.Appearance { return &a.Distractors }, display.ParseAppearance),
	NewText("singleton", "the unexpected item, as `COLOR:ANGLE[:SHAPE]`, or none",
		func(a *SceneArgs) *string { return &a.Singleton }),
	newOptional("method", "unified, task or generic; on pixels also aim or aim-gaussian",
		func(a *SceneArgs) **string { return &a.Method }, ParseText).
		WithDefault(search.Unified).WithCompletions(convertToStrings(search.ListMethods(true))...),
	newOptional("features", "object or pixel",
		func(a *SceneArgs) **string { return &a.Features }, newEnumParser(objectFeatures, pixelFeatures)).
		WithDefault(objectFeatures).WithCompletions(objectFeatures, pixelFeatures),
	newBasisFlag(func(a *SceneArgs) *string { return &a.BasisPath }),
	newSeedFlag(func(a *SceneArgs) **compute.Seed { return &a.Seed }),
}

func listSceneNames() []string {
	var names []string
	for _, scene := range search.Scenes() {
		names = append(names, scene.Name)
	}
	return names
}

// IsSceneName reports whether a value of --scene names a built-in scene, and not a file.
func IsSceneName(name string) bool {
	_, err := search.LookupScene(name)
	return err == nil
}

// NewSceneArgs returns the arguments that build experiment, whose scene must derive from a named scene.
// basisPath is the file of the observer's filter bank, or empty for the built-in basis.
func NewSceneArgs(experiment search.Experiment, basisPath string) SceneArgs {
	scene := experiment.Scene
	observer := experiment.Observer
	named, _ := search.LookupScene(scene.Name)
	args := SceneArgs{
		Name:                 new(scene.Name),
		TrainingDisplayCount: new(observer.TrainingDisplayCount),
		Memory:               omitDefault(observer.Memory, 0),
		SetSize:              omitDefault(scene.SetSize, named.SetSize),
		Method:               omitDefault(string(observer.Method), string(search.Unified)),
		Seed:                 new(experiment.Seed),
	}
	if scene.Layout != named.Layout { // which changes the default set size
		args.Layout = new(scene.Layout)
		args.SetSize = new(scene.SetSize)
	}
	if scene.Target != named.Target || !slices.Equal(scene.Distractors, named.Distractors) {
		args.Target = new(scene.Target)
		args.Distractors = scene.Distractors
	}
	if singleton := formatSingleton(scene); singleton != formatSingleton(named) {
		args.Singleton = singleton
	}
	if observer.Bank != nil {
		args.Features = new(pixelFeatures)
		args.BasisPath = basisPath
	}
	return args
}

func formatSingleton(scene search.Scene) string {
	if scene.Singleton == nil {
		return noSingleton
	}
	return scene.Singleton.String()
}

// UsesPixels reports whether the observer needs the filter bank of BasisPath.
func (a SceneArgs) UsesPixels() bool { return ValueOr(a.Features, objectFeatures) == pixelFeatures }

// SetUsesPixels selects the pixel features, or else the default.
func (a *SceneArgs) SetUsesPixels(usesPixels bool) {
	a.Features = nil
	if usesPixels {
		a.Features = new(pixelFeatures)
	}
}

// BuildExperiment returns a validated experiment without ratios and trials. bank must be nil unless a.UsesPixels().
func (a SceneArgs) BuildExperiment(bank *feature.FilterBank) (search.Experiment, error) {
	scene, err := a.buildScene()
	if err != nil {
		return search.Experiment{}, err
	}
	observer := search.ObserverConfig{
		Method:               search.Method(ValueOr(a.Method, string(search.Unified))),
		TrainingDisplayCount: ValueOr(a.TrainingDisplayCount, defaultTrainingDisplayCount),
		Memory:               ValueOr(a.Memory, 0),
		Bank:                 bank,
	}
	return search.Experiment{Scene: scene, Observer: observer, Seed: ValueOr(a.Seed, DefaultSeed)}, observer.Validate()
}

func (a SceneArgs) buildScene() (search.Scene, error) {
	scene, err := search.LookupScene(ValueOr(a.Name, search.Default.Name))
	if err != nil {
		return scene, err
	}
	scene.Target = ValueOr(a.Target, scene.Target)
	if a.Distractors != nil {
		scene.Distractors = a.Distractors
	}
	if a.Singleton == noSingleton {
		scene.Singleton = nil
	} else if a.Singleton != "" {
		singleton, err := display.ParseAppearance(a.Singleton)
		if err != nil {
			return scene, err
		}
		scene = scene.WithSingleton(singleton)
	}
	if a.Layout != nil {
		scene = scene.WithLayout(*a.Layout)
	}
	scene.SetSize = ValueOr(a.SetSize, scene.SetSize)
	return scene, scene.Validate()
}
