// Package teams holds the example scripts with roles, which the gallery shows.
package teams

import "embed"

// Files has each NAME.star, and its model-written machines as NAME.ROLE.N.json.
//
//go:embed *.star *.json
var Files embed.FS
