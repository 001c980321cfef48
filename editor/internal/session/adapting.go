package session

type Adapting struct{}

func (a *Adapting) Stop()      {}
func (s *Session) keepRound()  {}
func (s *Session) followPlay() {}
