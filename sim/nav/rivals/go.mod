module github.com/mooreland/mooreland/sim/nav/rivals

go 1.26.0

require (
	github.com/beefsack/go-astar v0.0.0-20200827232313-4ecf9e304482
	github.com/fzipp/astar v0.3.0
	github.com/mooreland/mooreland v0.0.0
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/beevik/etree v1.8.1 // indirect
	github.com/gofrs/flock v0.13.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/natefinch/atomic v1.0.1 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/image v0.45.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/mooreland/mooreland => ../../..

exclude github.com/ebitengine/debugui v0.3.0
