package evaluate

import (
	"math"

	"github.com/stip-ci/stip-ci/internal/filter"
)

// Line turns a network's logit into the log-odds of being right (Platt scaling).
type Line struct{ Slope, Intercept float64 }

func (l Line) at(logit float64) float64 { return l.Slope*logit + l.Intercept }

// logitOf gives the network's logit at which the line has a confidence.
func (l Line) logitOf(confidence float64) float64 {
	return (math.Log(confidence/(1-confidence)) - l.Intercept) / l.Slope
}

type point struct {
	rule   string
	logit  float64
	flawed bool
	weight float64
}

// fitLine is logistic regression on one input, held near a prior line. One class alone says nothing of where the other begins.
func fitLine(points []point, flawWeight float64, prior Line) Line {
	flaws := len(filter.Where(points, func(p point) bool { return p.flawed }))
	if flaws == 0 || flaws == len(points) {
		return prior
	}
	// Each step minimises a quadratic that lies above the loss, so none can overshoot.
	const steps, mostCurvature = 500, 0.25
	line := prior
	for range steps {
		bySlope, byIntercept := slopePull*(line.Slope-prior.Slope), interceptPull*(line.Intercept-prior.Intercept)
		xx, x, one := float64(slopePull), 0.0, float64(interceptPull)
		for _, p := range points {
			weight, miss := p.weight, 1/(1+math.Exp(-line.at(p.logit)))
			if p.flawed {
				weight, miss = weight*flawWeight, miss-1
			}
			bySlope, byIntercept = bySlope+weight*miss*p.logit, byIntercept+weight*miss
			curvature := weight * mostCurvature
			xx, x, one = xx+curvature*p.logit*p.logit, x+curvature*p.logit, one+curvature
		}
		slopeStep := min((one*bySlope-x*byIntercept)/(xx*one-x*x), line.Slope-leastSlope)
		line = Line{line.Slope - slopeStep, line.Intercept - (byIntercept-x*slopeStep)/one}
	}
	return line
}
