package lab

func (r *Run) CheckSavableWithin(limit int) error { return r.checkSavable(limit) }
