package table

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a file format that the package recognizes but does not decode.
type Format struct {
	Name       string
	Conversion string // how to obtain a readable file
}

var (
	zipFormat    = Format{"a zip archive", "Unpack it, and read the unpacked files or their directory"}
	odsFormat    = Format{"an OpenDocument spreadsheet", "Save it as xlsx or CSV"}
	xlsbFormat   = Format{"a binary Excel workbook", "Save it as xlsx or CSV"}
	jsonFormat   = Format{"JSON", "Convert it to CSV, as with pandas.read_json(path).to_csv('trials.csv')"}
	binaryFormat = Format{"binary data or text with NUL characters", "Save it as CSV (UTF-8) or xlsx"}
)

var formatMarkers = []struct {
	format     Format
	signatures []string
	extensions []string
}{
	{
		Format{"a MATLAB file", "Export it in MATLAB, with writetable(trials, 'trials.csv')"},
		[]string{"MATLAB 5.0 MAT", "MATLAB 7.3 MAT"}, []string{".mat"},
	},
	{
		Format{"an xls workbook, an encrypted workbook or an E-Prime file", "Export it as xlsx or CSV, unencrypted"},
		[]string{"\xd0\xcf\x11\xe0"}, []string{".xls", ".edat", ".edat2", ".edat3"},
	},
	{
		Format{"a compressed file or R data", "Decompress it, or export it in R with write.csv"},
		[]string{"\x1f\x8b", "\xfd7zXZ", "7z\xbc\xaf", "RDX2\n", "RDX3\n"}, []string{".gz", ".rds", ".rda", ".rdata"},
	},
	{Format{"an SPSS file", "Export it as CSV in SPSS"}, []string{"$FL2", "$FL3"}, []string{".sav"}},
	{Format{"a NumPy array", "Export it with numpy.savetxt"}, []string{"\x93NUMPY"}, []string{".npy", ".npz"}},
	{Format{"an HDF5 file", "Export its table as CSV"}, []string{"\x89HDF"}, []string{".h5", ".hdf5"}},
	{Format{"a Parquet file", "Export its table as CSV"}, []string{"PAR1\x15"}, []string{".parquet"}},
	{Format{"a Python pickle", "Export its table as CSV"}, []string{"\x80\x04\x95"}, []string{".pkl", ".psydat"}},
	{jsonFormat, []string{`{"`, "[{", "{\n", "[\n", "{\r", "[\r"}, []string{".json"}},
	{zipFormat, nil, []string{".zip"}},
	{odsFormat, nil, []string{".ods"}},
	{xlsbFormat, nil, []string{".xlsb"}},
}

func findFormatBySignature(start []byte) (format Format, isKnown bool) {
	for _, marker := range formatMarkers {
		for _, signature := range marker.signatures {
			if bytes.HasPrefix(start, []byte(signature)) {
				return marker.format, true
			}
		}
	}
	return Format{}, false
}

// FindFormatByExtension returns the unsupported data format that the extension of path indicates.
func FindFormatByExtension(path string) (format Format, isKnown bool) {
	for _, marker := range formatMarkers {
		if slices.Contains(marker.extensions, strings.ToLower(filepath.Ext(path))) {
			return marker.format, true
		}
	}
	return Format{}, false
}
