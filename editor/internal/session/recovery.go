package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/editor/internal/machinedoc"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/mapfmt"
)

// A Remnant is the unsaved work that a crash or a closed tab left behind.
type Remnant struct {
	*home.Recovery
	Tally
	Map     *home.Work // or nil
	Time    time.Time  // of the latest work
	Latest  PieceKind
	Problem error // of the pieces that cannot be read

	plan   *home.Piece
	pieces []home.Piece
}

func kindOf(piece string) PieceKind {
	kind, _, _ := strings.Cut(piece, "-")
	return PieceKind(kind)
}

// Abandoned returns the work that no running window owns, newest first.
func (s *Session) Abandoned() (remnants []*Remnant) {
	for _, recovery := range s.home.Abandoned() {
		r := &Remnant{Recovery: recovery}
		for _, name := range recovery.Pieces() {
			r.Problem = errors.Join(r.Problem, r.read(name))
		}
		if r.Time.IsZero() && r.Problem == nil { // only what the work was done on is left
			s.Report(r.Discard())
		} else {
			remnants = append(remnants, r)
		}
	}
	return remnants
}

func (r *Remnant) read(name string) error {
	kind := kindOf(name)
	note := func(written time.Time) {
		if written.After(r.Time) {
			r.Time, r.Latest = written, kind
		}
	}
	if kind == MapPiece {
		work, err := r.ReadMap()
		if err != nil {
			return err
		}
		r.Map = &work
		if !work.Unedited {
			note(work.Time)
		}
		return nil
	}
	piece, err := r.Read(name)
	if err != nil {
		return err
	}
	switch kind {
	case planPiece:
		r.plan = &piece
		return nil
	case RunPiece:
		r.Runs++
	case StudyPiece:
		r.Studies++
	case PlayPiece:
		play, _, err := readPlay(piece)
		if err != nil {
			return err
		}
		r.Games += len(play.Games)
	case MachinePiece:
		kept, err := parse[keptMachines](piece)
		if err != nil {
			return err
		}
		r.Machines += len(kept.Machines)
	default:
		return fmt.Errorf("%s: this Mooreland knows no such work", piece.Path)
	}
	note(piece.Time)
	r.pieces = append(r.pieces, piece)
	return nil
}

func parse[T any](piece home.Piece) (*T, error) {
	return jsonfile.Parse[T](piece.Path+" (unpacked)", string(piece.Data))
}

// A recovery is a remnant being taken up.
type recovery struct {
	*Session
	maps map[string]*mapfmt.Map // by content, since plans are the same only on the very same map
}

// Recover takes up abandoned work, as unsaved, and its copy as the session's own.
// It replaces the map in hand. A piece that fails stays in the copy, and holds up no other.
func (s *Session) Recover(remnant *Remnant) error {
	r, taken, failure := recovery{s, map[string]*mapfmt.Map{}}, map[string]edition{}, remnant.Problem
	take := func(name string, err error) {
		if err == nil {
			taken[name] = edition{}
		}
		failure = errors.Join(failure, err)
	}
	if piece := remnant.plan; piece != nil {
		take(piece.Name, r.recoverPlan(*piece))
	}
	if work := remnant.Map; work != nil {
		take(home.MapPiece, r.recoverMap(*work))
	}
	r.shared(s.Editor.Map())
	for _, named := range s.Plan.Scenario.Maps {
		r.shared(named.Map)
	}
	steps := map[PieceKind]func(home.Piece) error{RunPiece: r.recoverRun, MachinePiece: r.recoverMachines, StudyPiece: r.recoverStudy, PlayPiece: r.recoverPlay}
	for _, piece := range remnant.pieces {
		take(piece.Name, steps[kindOf(piece.Name)](piece))
	}
	r.show(remnant.Latest)

	a := &s.autosave
	a.writing.Wait()
	failure = errors.Join(failure, a.copy.Drop(slices.Collect(maps.Keys(a.tried))...))
	a.copy.Release()
	a.copy, a.tried, a.failed, a.due = remnant.Recovery, taken, map[string]bool{}, time.Time{}
	return failure
}

// show turns to the latest of each kind of work, and says where the rest is.
func (r recovery) show(latest PieceKind) {
	if len(r.Studies) > 0 {
		r.ShowStudy(r.Studies[len(r.Studies)-1])
	}
	if len(r.Runs) > 0 {
		r.Show(r.Runs[len(r.Runs)-1])
	}
	for role := 0; role < max(1, len(r.Spec.Roles)) && (latest == MachinePiece || r.Run == nil); role++ {
		if w := r.workshops[worldKey(r.Spec.For(role))]; w != nil {
			r.SetRole(role)
			r.Watch(w.driver())
			break
		}
	}
	here := Tally{Runs: len(r.Runs), Studies: len(r.Studies)}
	if all := r.Unsaved(); all.Runs > here.Runs || all.Studies > here.Studies || all.Machines > 0 && r.Workshop == nil {
		r.Tell(Advice, "Some of the work is of other worlds, and shows when you open them.")
	}
}

func (r recovery) shared(m *mapfmt.Map) *mapfmt.Map {
	data, err := json.Marshal(m) // which leaves out how its file was laid out
	if err != nil {
		return m
	}
	key := stamp(data)
	if r.maps[key] == nil {
		r.maps[key] = m
	}
	return r.maps[key]
}

// settle makes a loaded plan one of the session's.
func (r recovery) settle(p plan.Plan, err error) (plan.Plan, error) {
	if err != nil {
		return p, err
	}
	p.Workers, p.Scenario.Maps = r.Plan.Workers, slices.Clone(p.Scenario.Maps)
	for i := range p.Scenario.Maps {
		p.Scenario.Maps[i].Map = r.shared(p.Scenario.Maps[i].Map)
	}
	return r.rejoinJudge(p)
}

// recoverPlan goes back to the scenario's own files where it can, so that they are followed again.
func (r recovery) recoverPlan(piece home.Piece) error {
	whole, err := parse[plan.Whole](piece)
	if err != nil {
		return err
	}
	kept, err := whole.Load(r.Worlds, piece.Path)
	if err != nil {
		return err
	} else if len(kept.Origin) == 0 {
		return fmt.Errorf("%s: it does not say where the scenario came from", piece.Path)
	}
	if fresh, _, err := lab.Open(r.Worlds, kept.Origin[0]); err == nil && len(kept.Origin) == 1 {
		if fresh = withChanges(fresh, kept); worldKey(fresh.Spec()) == worldKey(kept.Spec()) {
			fresh.Settings = kept.Settings
			kept = fresh
		}
	}
	kept, err = r.rejoinJudge(kept)
	if err == nil {
		err = r.adopt(kept, false)
	}
	if err == nil {
		r.Plan.Settings.Search = kept.Settings.Search
		r.playReference()
	}
	return err
}

func (r recovery) recoverMap(work home.Work) error {
	if world, err := r.Worlds.Find(work.World); err == nil {
		if err := r.turnTo(world); err != nil {
			return err
		}
	}
	named, file := setup.NamedMap{Map: work.Map}, MapFile{Name: work.Name, Path: work.Path, Chosen: !work.OfScenario, stamp: work.Stamp, words: work.Words}
	if work.Path != "" {
		file.Folder = filepath.Dir(work.Path)
	}
	if work.OfScenario { // whose objects and agents stay where it put them
		r.setDocument(named, file)
		r.Restart(false)
	} else {
		r.useMap(named, file)
	}
	if !work.Unedited {
		r.Editor.MarkSaved(nil)
	}
	return nil
}

func (r recovery) recoverMachines(piece home.Piece) error {
	kept, err := parse[keptMachines](piece)
	if err != nil {
		return err
	}
	for _, file := range kept.Machines {
		design, w := file.Drawn(), r.workshops[kept.World]
		if len(design.Places) == 0 {
			return fmt.Errorf("%s: a machine has no places", piece.Path)
		} else if w == nil {
			w = &Workshop{Doc: machinedoc.New(&design, file.Machine, file.Vocabulary), Keep: plan.FromMachine, piece: piece.Name}
		} else {
			w.Replace(&design, file.Machine)
		}
		w.MarkSaved(nil)
		r.workshops[kept.World] = w
	}
	r.Workshop = r.workshops[worldKey(r.Spec)]
	return nil
}

func readPlay(piece home.Piece) (_ *Play, world string, err error) {
	kept, err := parse[keptPlay](piece)
	if err != nil {
		return nil, "", err
	}
	play := &Play{blank: kept.Machine, piece: piece.Name}
	play.Games, _, err = tracefile.ReadPlay(context.Background(), piece.Path, []byte(kept.Trace), kept.Machine.Vocabulary)
	return play, kept.World, err
}

func (r recovery) recoverPlay(piece home.Piece) error {
	play, world, err := readPlay(piece)
	if err != nil {
		return err
	} else if since := r.plays[world]; since != nil {
		play.Games = append(play.Games, since.Games...)
	}
	r.plays[world] = play
	return nil
}

func (r recovery) recoverRun(piece home.Piece) error {
	kept, err := parse[keptRun](piece)
	if err != nil {
		return err
	}
	run := &Run{piece: piece.Name, Wish: kept.Wish}
	if kept.Checkpoint != nil && kept.Plan != nil {
		err = r.decodeSearch(run, piece.Path, kept)
	} else {
		err = r.decodeRun(run, piece.Path, kept)
	}
	if err != nil {
		return err
	}
	r.runCount = max(r.runCount+1, kept.Number)
	run.Number, run.role = r.runCount, run.Plan.Scenario.Role
	run.see(run.role)
	shelf := r.shelf(run.Plan.Spec())
	shelf.Runs = append(shelf.Runs, run)
	if run.Active() {
		r.launch(run, true)
		r.Tell(Advice, fmt.Sprintf("Run %d is paused at generation %d. Resume goes on from there.", run.Number, max(0, len(run.Best)-1)))
	}
	return nil
}

func (r recovery) decodeSearch(run *Run, path string, kept *keptRun) (err error) {
	run.Plan, err = r.settle(kept.Plan.Load(r.Worlds, path))
	if err != nil {
		return err
	}
	c := kept.Checkpoint
	search, err := lab.Resume(run.Plan, path, []byte(c.File)) // one that cannot go on must stay in the copy
	if err != nil {
		return err
	} else if search.Notice != "" {
		r.Tell(Advice, search.Notice)
		c = &checkpoint{File: c.File}
	}
	run.track, run.tracks, run.Diversity, run.Matchups, run.checkpoint = c.Track, slices.Clone(c.Tracks), c.Diversity, c.Matchups, c
	return nil
}

func (r recovery) decodeRun(run *Run, path string, kept *keptRun) error {
	p, result, err := lab.Decode(r.Worlds, path, []byte(kept.File))
	if err != nil {
		return err
	} else if result == nil {
		return fmt.Errorf("%s: it holds no run", path)
	}
	run.Plan, err = r.settle(p.From(kept.Provenance))
	if err == nil {
		run.take(result)
	}
	return err
}

func (r recovery) recoverStudy(piece home.Piece) error {
	kept, err := parse[keptStudy](piece)
	if err != nil {
		return err
	}
	results, err := study.DecodeResults(piece.Path, []byte(kept.File))
	if err != nil {
		return err
	}
	recovered, summary := &Study{settings: kept.Settings, piece: piece.Name}, results.Summary()
	if len(summary.Arms) != len(kept.Plans) {
		return fmt.Errorf("%s: a study of the window has two arms, not %d", piece.Path, len(summary.Arms))
	}
	for side, whole := range kept.Plans {
		recovered.Studied[side], err = r.settle(whole.Load(r.Worlds, piece.Path))
		if err != nil {
			return err
		}
	}
	recovered.note(results, &summary)
	shelf := r.shelf(recovered.Studied[0].Spec())
	shelf.Studies = append(shelf.Studies, recovered)
	return nil
}
