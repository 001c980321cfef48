// Release builds the archives that users download. Run it in the module's top folder:
//
//	go run ./internal/release           all targets into dist/, with SHA256SUMS
//	go run ./internal/release -serve    the page alone, served on localhost
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/internal/base/safefile"
)

const web = "js/wasm"

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `FOLDER` to write to")
	targets := flag.String("targets", "linux/amd64,linux/arm64,windows/amd64,windows/arm64,darwin/amd64,darwin/arm64,"+web, "`OS/ARCH,…` to build")
	serve := flag.Bool("serve", false, "build only the page, and serve it on localhost")
	port := flag.Int("port", 8080, "for -serve; 0 for any free one")
	flag.Parse()
	if *serve {
		*targets = web
	}
	if err := release(*out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
	if !*serve {
		return
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	log.Fatal(http.Serve(listener, http.FileServer(http.Dir(filepath.Join(*out, "web")))))
}

func release(out string, targets []string) error {
	var sums []byte
	for _, target := range targets {
		log.Print("Building ", target)
		b, err := build(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		name, archive, err := b.pack()
		if err != nil {
			return err
		}
		if err := write(out, name, archive); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		for i := 0; i < len(b.files) && target == web; i++ {
			if err := write(filepath.Join(out, "web"), b.files[i].name, b.files[i].data); err != nil {
				return err
			}
		}
	}
	return write(out, "SHA256SUMS", sums)
}

func write(folder, name string, data []byte) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(folder, name), data)
}
