// Package judge gives each claim its verdict.
package judge

import (
	"context"
	"errors"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/claims/slip"
	"github.com/bothways-go/bothways/harness/internal/query"
)

// sourceLevel is the chance that any of a file's correctly simulated figures is called wrong.
const sourceLevel = 0.001

// An Article is a claims file, judged.
type Article struct {
	*claims.File
	Judgments []Judgment
}

// A Judgment is a claim with its verdict.
type Judgment struct {
	*claims.Claim
	Answer  *query.Answer
	Verdict claims.Verdict
	// Evidence says how far the verdict was checked.
	Evidence query.Evidence
	// Reason explains a verdict that the figures alone do not.
	Reason string
	// Digits is how many leading significant digits are right, for a number that has digits.
	Digits *int
	// Passing holds the true values for which a number would have been correct.
	Passing *printed.Span
	// InLastDigit says that a wrong figure misses in its last digit only.
	InLastDigit bool
	// IsRepeated says that other claims have a copy of this judgment.
	IsRepeated bool
	// Slip is a guess at how a wrong figure came about; nil if none fits.
	Slip *slip.Guess

	level float64
	// repeats is the judgment that this one is to be a copy of.
	repeats *Judgment
}

// IsFinding reports whether the claim is not as its file expects. To have
// decided what the file expects to be undecided is no finding.
func (j Judgment) IsFinding() bool {
	if j.Expect == "" {
		return !j.Verdict.Holds()
	}
	return j.IsUnexpected() && j.Expect != claims.Undecided
}

// IsUnexpected reports whether the file expects another verdict.
func (j Judgment) IsUnexpected() bool { return j.Expect != "" && j.Verdict != j.Expect }

// IsErratum reports whether the claim fails in the way that its file expects.
func (j Judgment) IsErratum() bool { return j.Verdict == j.Expect && !j.Verdict.Holds() }

// Findings counts the claims that are not as expected.
func Findings(articles []Article) (count int) {
	for _, article := range articles {
		for _, judgment := range article.Judgments {
			if judgment.IsFinding() {
				count++
			}
		}
	}
	return count
}

// Notices are what the user should know of the answers, though it is no error.
func Notices(articles []Article) []string {
	var answers []*query.Answer
	var notices []string
	for _, article := range articles {
		notices = append(notices, article.Notices...)
		for _, judgment := range article.Judgments {
			answers = append(answers, judgment.Answer)
		}
	}
	return append(notices, query.Notices(answers)...)
}

// Run judges files as one batch. A claim that turns out to be bad input is left
// out, and its error joins those returned.
func Run(ctx context.Context, files []*claims.File, options query.Options) ([]Article, error) {
	var questions []query.Question
	sharings := make([]sharing, len(files))
	for i, file := range files {
		questions, sharings[i] = addQuestions(questions, file, options)
	}
	options.Sides, options.ShareCaps = query.Both, true
	answers, err := query.Run(ctx, questions, options)
	if err != nil {
		return nil, err
	}
	var articles []Article
	var errs []error
	for i, file := range files {
		article, err := decideAll(ctx, file, answers, sharings[i])
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		errs = append(errs, err)
		if len(article.Judgments)+len(file.ToDo) > 0 {
			articles = append(articles, article)
		}
	}
	for _, article := range articles {
		errs = append(errs, article.conclude(ctx, options))
	}
	return articles, errors.Join(append(errs, ctx.Err())...)
}

func levelIn(file *claims.File) float64 { return sourceLevel / float64(max(1, file.Simulated)) }

// decideAll gives a file's claims their first verdicts. A claim that repeats another is only pointed at that.
func decideAll(ctx context.Context, file *claims.File, answers []*query.Answer, shared sharing) (Article, error) {
	article := Article{File: file, Judgments: make([]Judgment, 0, len(file.Claims))}
	decided := make([]*Judgment, len(file.Claims))
	var failures claims.Errors
	for i := 0; i < len(file.Claims) && ctx.Err() == nil; i++ {
		claim := file.Claims[i]
		judgment := Judgment{Claim: claim, repeats: decided[shared.first[i]]}
		var err error
		if judgment.repeats != nil {
			judgment.repeats.IsRepeated = true
		} else {
			judgment, err = hearing{Claim: claim, answer: answers[shared.question[i]], level: levelIn(file)}.decide()
		}
		if err != nil {
			failures.Add(claim, claim.AskPos.Locate(err))
		} else {
			// There is room for them all, so none moves.
			article.Judgments = append(article.Judgments, judgment)
			decided[i] = &article.Judgments[len(article.Judgments)-1]
		}
	}
	return article, failures.Err()
}

// conclude returns the errors of models that ran away, where that left a claim undecided.
func (article Article) conclude(ctx context.Context, options query.Options) error {
	var errs []error
	guesser := slip.NewGuesser(ctx, options)
	for i := 0; i < len(article.Judgments) && ctx.Err() == nil; i++ {
		j := &article.Judgments[i]
		isRepeat := j.repeats != nil
		if isRepeat {
			*j = j.repeats.repeatFor(j.Claim)
		} else {
			j.conclude()
		}
		if !isRepeat && j.Verdict == claims.Wrong {
			j.Reason = strings.Trim(j.Reason+"; "+j.Answer.Caution(), "; ")
			j.InLastDigit = slip.InLastDigit(j.Printed, j.Answer.Exact)
			j.Slip = guesser.Guess(*j.Claim, j.Answer)
		}
		if j.Verdict == claims.Undecided && !j.IsErratum() {
			errs = append(errs, j.Answer.Runaway())
		}
	}
	return errors.Join(errs...)
}
