package files

import (
	"io"

	"codeberg.org/sbinet/npyio"
	"gonum.org/v1/gonum/mat"

	"overlook/model/saliency"
)

// NewNPYFile returns saliencyMap as a NumPy array of rows × columns.
func NewNPYFile(name string, saliencyMap saliency.Map) File {
	return File{Name: name, Write: func(writer io.Writer) error {
		values := make([]float64, len(saliencyMap.Values))
		for i, value := range saliencyMap.Values {
			values[i] = float64(value)
		}
		return npyio.Write(writer, mat.NewDense(saliencyMap.Height, saliencyMap.Width, values))
	}}
}
