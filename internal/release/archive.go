package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"time"
)

// stamp is every file's time, so that one commit always gives the same archives.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

// pack returns an archive of one folder, in the format that the system opens by itself.
func (b *bundle) pack() (name string, data []byte, err error) {
	platform := strings.NewReplacer("js-wasm", "web", "darwin", "macos").Replace(b.system + "-" + b.processor)
	folder := "mooreland-" + b.version + "-" + platform
	var out bytes.Buffer
	if b.system == "windows" || b.system == "js" {
		name, err = folder+".zip", b.writeZip(zip.NewWriter(&out), folder)
	} else {
		packer := gzip.NewWriter(&out)
		name, err = folder+".tar.gz", errors.Join(b.writeTar(tar.NewWriter(packer), folder), packer.Close())
	}
	return name, out.Bytes(), err
}

func (b *bundle) writeZip(archive *zip.Writer, folder string) error {
	for _, f := range b.files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: stamp()}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func (b *bundle) writeTar(archive *tar.Writer, folder string) error {
	for _, f := range b.files {
		err := archive.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp()})
		if err == nil {
			_, err = archive.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
