package sim

// An Exporter is a Task whose built-in agents can be written as source code.
type Exporter interface {
	// Export writes an agent, with its numbers and what it has worked out of the map, or says which formats
	// it has. The name is an identifier, for the code to call it by. Within its first 400 bytes the code
	// says ", exported by Mooreland", by which a later export knows that it may replace it.
	Export(agent Agent, format, name string) ([]byte, error)
}
