package daemon

import (
	"sync"

	"orphan-reaper/collector/internal/decide"
	"orphan-reaper/collector/internal/execute"
)

// firstPace is how many attempts a namespace may have under way until its objects have proved small.
const firstPace = 8

// pace bounds the memory and CPU that one namespace's attempts take. Each holds its whole object several
// times over, and the caches do not tell how large that is. So a namespace starts slowly, as in TCP.
// The zero value is ready, and safe for concurrent use.
type pace struct {
	mu    sync.Mutex
	lanes map[string]*lane
}

type lane struct {
	room                      *sync.Cond
	allowed, running, waiting int
}

// weight is what an attempt showed of its object.
type weight int

const (
	unweighed weight = iota
	light
	// heavy is also for an attempt that failed.
	heavy
)

func (d *Daemon) weigh(o execute.Outcome) weight {
	switch {
	case o.Err != nil, o.Record != nil && d.ledger.Large(o.Record.ID):
		return heavy
	case o.Result == decide.Done:
		return light
	}
	return unweighed
}

// enter waits until the namespace may begin another attempt.
func (p *pace) enter(namespace string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.lanes[namespace]
	if l == nil {
		if p.lanes == nil {
			p.lanes = map[string]*lane{}
		}
		l = &lane{room: sync.NewCond(&p.mu), allowed: firstPace}
		p.lanes[namespace] = l
	}
	for l.waiting++; l.running >= l.allowed; {
		l.room.Wait()
	}
	l.waiting, l.running = l.waiting-1, l.running+1
}

func (p *pace) leave(namespace string, w weight) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.lanes[namespace]
	switch w {
	case light:
		l.allowed++
	case heavy:
		l.allowed = firstPace
	}
	if l.running--; l.running+l.waiting == 0 {
		delete(p.lanes, namespace)
	}
	l.room.Broadcast()
}
