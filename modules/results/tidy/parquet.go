package tidy

import (
	"io"

	"github.com/parquet-go/parquet-go"
)

// rowsPerGroup bounds memory: a row group is held until it is complete.
const rowsPerGroup = 1 << 17

func newParquet[R any](w io.Writer) Encoder[R] {
	return parquet.NewGenericWriter[R](w, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup),
		parquet.WriteBufferSize(0)) // result files have a buffer
}
