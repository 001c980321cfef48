package main

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed index.html
var page string

//go:embed workers.js
var workers string

// A bundle is what one archive holds.
type bundle struct {
	system, processor, version string
	files                      []file
}

type file struct {
	name string
	data []byte
	mode fs.FileMode
}

func (b *bundle) goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+b.system, "GOARCH="+b.processor), os.Stderr
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}

func (b *bundle) add(name string, data []byte) { b.files = append(b.files, file{name, data, 0o644}) }

func (b *bundle) copy(from, to string) error {
	data, err := os.ReadFile(from)
	b.add(to, data)
	return err
}

func (b *bundle) compile(pkg string) ([]byte, error) {
	work, err := os.MkdirTemp("", "mooreland-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	path := filepath.Join(work, "program")
	if _, err := b.goTool("build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", path, pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func build(target string) (*bundle, error) {
	b := &bundle{version: "devel"}
	b.system, b.processor, _ = strings.Cut(target, "/")
	program, err := b.compile(".")
	if err != nil {
		return nil, err
	}
	root, errRoot := b.goTool("env", "GOROOT")
	if err := errors.Join(errRoot, b.copy("LICENSE", "LICENSE"), b.addLicences(root)); err != nil {
		return nil, err
	}
	// Go stamps the commit's tag, or a version made from the commit. debug/buildinfo cannot read it from wasm.
	if stamp := regexp.MustCompile(`\nmod\t\S+/mooreland\t(v\S+)`).FindSubmatch(program); stamp != nil {
		b.version = string(stamp[1])
	}
	if target == web {
		return b, b.addPage(program, root)
	}
	b.files = append(b.files, file{"mooreland" + map[string]string{"windows": ".exe"}[b.system], program, 0o755})
	return b, b.addManual()
}

// addPacked returns the packed size.
func (b *bundle) addPacked(name string, data []byte) (int, error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(data)
	err = errors.Join(err, packer.Close())
	b.add(name+".gz", packed.Bytes())
	return packed.Len(), err
}

func (b *bundle) addPage(program []byte, root string) error {
	worker, err := b.compile("./internal/release/worker")
	if err != nil {
		return err
	}
	size, err := b.addPacked("mooreland.wasm", program)
	_, errWorker := b.addPacked("worker.wasm", worker)
	b.add("workers.js", []byte(workers))
	b.add("index.html", []byte(strings.Replace(page, "@SIZE@", strconv.Itoa(size), 1)))
	return errors.Join(err, errWorker, b.copy(filepath.Join(root, "lib", "wasm", "wasm_exec.js"), "wasm_exec.js"))
}

func (b *bundle) addManual() error {
	err := errors.Join(b.copy("README.md", "README.md"), b.copy("CHANGELOG.md", "CHANGELOG.md"))
	for _, folder := range []string{"docs", "examples"} {
		err = errors.Join(err, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
				return err
			}
			return b.copy(path, filepath.ToSlash(path))
		}))
	}
	return err
}

// addLicences gathers Go's, and those beside or above each package that the program is built from.
func (b *bundle) addLicences(root string) error {
	list, err := b.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}", ".")
	if err != nil {
		return err
	}
	isLicence, seen := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)|^(ftl|ofl)\.txt$`), map[string]bool{}
	var text []byte
	for _, line := range slices.Sorted(strings.SplitSeq("Go\t"+root+"\t"+root+"\n"+list, "\n")) {
		fields := strings.Split(line, "\t")
		if len(fields) < 3 {
			continue
		}
		module, top, found := fields[0], fields[1], false
		for folder := fields[2]; strings.HasPrefix(folder, top); folder = filepath.Dir(folder) {
			var paths []string
			for _, pattern := range []string{"*", "licenses/*", "ttfs/README"} { // the last is that of the Go fonts
				matches, _ := filepath.Glob(filepath.Join(folder, pattern)) // the patterns are sound
				paths = append(paths, matches...)
			}
			for _, path := range paths {
				name := filepath.Base(path)
				if !isLicence.MatchString(name) && filepath.Base(filepath.Dir(path)) != "ttfs" || filepath.Ext(name) == ".go" {
					continue
				}
				if licence, err := os.ReadFile(path); err == nil && !seen[path] {
					text = fmt.Appendf(text, "==== %s%s ====\n\n%s\n\n", module, filepath.ToSlash(strings.TrimPrefix(path, top)), licence)
				}
				found, seen[path] = true, true
			}
		}
		if !found {
			return fmt.Errorf("no licence was found for %s", module)
		}
	}
	b.add("THIRD-PARTY-LICENSES.txt", text)
	return nil
}
