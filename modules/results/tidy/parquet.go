package tidy

import (
	"io"

	"github.com/parquet-go/parquet-go"
)

const (
	// rowsPerGroup bounds memory: a row group is held until it is complete.
	rowsPerGroup = 1 << 17
	// pageSize is below the library's, whose buffers slow down a short run.
	pageSize = 32 << 10
)

func newParquet[R any](w io.Writer) Encoder[R] {
	return parquet.NewGenericWriter[R](w, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup),
		parquet.PageBufferSize(pageSize), parquet.WriteBufferSize(0)) // result files have a buffer
}
