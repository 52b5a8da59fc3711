package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v60/github"
)

const maxBody = 65536

// Comment adds a comment of someone else's to a pull request.
func (h *Hub) Comment(pull int, login, body string) *github.IssueComment {
	comment := &github.IssueComment{ID: h.nextID(), User: user(login), Body: &body, IssueURL: new(strconv.Itoa(pull))}
	h.Comments = append(h.Comments, comment)
	return comment
}

// Reply answers a comment on the diff.
func (h *Hub) Reply(to *github.PullRequestComment, login, body string) {
	reply := *to
	reply.ID, reply.InReplyTo, reply.User, reply.Body = h.nextID(), to.ID, user(login), &body
	h.LineComments = append(h.LineComments, &reply)
}

// head gives the last commit of the pull request that a request names.
func (h *Hub) head(w http.ResponseWriter, r *http.Request) (commit string, ok bool) {
	commit, err := h.ask("rev-parse", "--verify", "refs/pull/"+r.PathValue("pull")+"/head")
	if err != nil {
		h.refuse(w, http.StatusNotFound, "Not Found")
	}
	return commit, err == nil
}

func (h *Hub) getPull(w http.ResponseWriter, r *http.Request) {
	if head, ok := h.head(w, r); ok {
		answer(w, http.StatusOK, github.PullRequest{Head: &github.PullRequestBranch{SHA: &head}})
	}
}

// files gives what head changes since it parted from the trunk.
func (h *Hub) files(head string) (files []*github.CommitFile) {
	names, _ := h.ask("diff", "--name-only", "-z", Trunk+"..."+head)
	diff, _ := h.ask("diff", Trunk+"..."+head)
	patches := strings.Split(diff, "\ndiff --git ")
	for i, name := range strings.FieldsFunc(names, func(r rune) bool { return r == 0 }) {
		file := &github.CommitFile{Filename: &name}
		if _, patch, found := strings.Cut(patches[i], "\n@@"); found {
			file.Patch = new("@@" + patch)
		}
		files = append(files, file)
	}
	return files
}

func (h *Hub) listFiles(w http.ResponseWriter, r *http.Request) {
	if head, ok := h.head(w, r); ok {
		files := h.files(head)
		for _, file := range files {
			if h.NoPatches {
				file.Patch = nil
			}
		}
		answerPage(h, w, r, files)
	}
}

// onDiff walks a patch line by line, so that it shares no mistake with a client that reads only the hunks' heads.
func onDiff(patch string, wanted int) bool {
	line := 0
	for text := range strings.Lines(patch) {
		switch text[0] {
		case '@':
			_, _ = fmt.Sscanf(text[strings.IndexByte(text, '+'):], "+%d", &line)
		case '+', ' ':
			if line == wanted {
				return true
			}
			line++
		}
	}
	return false
}

// takesComment wants a range to run forwards within one hunk. Hunks never touch, so that is one with no line missing.
func takesComment(patch string, draft *github.DraftReviewComment) bool {
	if draft.StartLine == nil {
		return onDiff(patch, draft.GetLine())
	}
	for line := draft.GetStartLine(); line <= draft.GetLine(); line++ {
		if !onDiff(patch, line) {
			return false
		}
	}
	return draft.GetStartLine() < draft.GetLine() && draft.GetStartSide() == "RIGHT"
}

func (h *Hub) checkBody(w http.ResponseWriter, body string) bool {
	ok := body != "" && utf8.RuneCountInString(body) <= maxBody
	if !ok {
		h.refuse(w, http.StatusUnprocessableEntity, "Body is empty or too long")
	}
	return ok
}

func (h *Hub) createReview(w http.ResponseWriter, r *http.Request) {
	var review github.PullRequestReviewRequest
	head, ok := h.head(w, r)
	if !ok || !h.decode(w, r, &review) || !h.checkBody(w, review.GetBody()) {
		return
	}
	if review.GetCommitID() != head || review.GetEvent() != "COMMENT" {
		h.refuse(w, http.StatusUnprocessableEntity, "A review needs the head commit and the event COMMENT")
		return
	}
	files := h.files(head)
	for _, draft := range review.Comments {
		if !h.checkBody(w, draft.GetBody()) {
			return
		}
		if draft.GetSide() != "RIGHT" || !slices.ContainsFunc(files, func(file *github.CommitFile) bool {
			return file.GetFilename() == draft.GetPath() && takesComment(file.GetPatch(), draft)
		}) {
			h.refuse(w, http.StatusUnprocessableEntity, "Line could not be resolved")
			return
		}
	}
	h.Reviews = append(h.Reviews, review)
	for _, draft := range review.Comments {
		h.LineComments = append(h.LineComments, &github.PullRequestComment{
			ID: h.nextID(), User: user(h.Login), Body: draft.Body, Path: draft.Path, StartLine: draft.StartLine, Line: draft.Line,
			PullRequestURL: new(r.PathValue("pull")),
		})
	}
	answer(w, http.StatusOK, github.PullRequestReview{ID: h.nextID()})
}

func (h *Hub) listLineComments(w http.ResponseWriter, r *http.Request) {
	isElsewhere := func(c *github.PullRequestComment) bool { return c.GetPullRequestURL() != r.PathValue("pull") }
	answerPage(h, w, r, slices.DeleteFunc(slices.Clone(h.LineComments), isElsewhere))
}

func (h *Hub) listComments(w http.ResponseWriter, r *http.Request) {
	isElsewhere := func(c *github.IssueComment) bool { return c.GetIssueURL() != r.PathValue("pull") }
	answerPage(h, w, r, slices.DeleteFunc(slices.Clone(h.Comments), isElsewhere))
}

// find gives the index of the comment that a request names, or answers 404 and gives -1.
func find[T interface{ GetID() int64 }](h *Hub, w http.ResponseWriter, r *http.Request, comments []T) int {
	at := slices.IndexFunc(comments, func(c T) bool { return strconv.FormatInt(c.GetID(), 10) == r.PathValue("id") })
	if at < 0 {
		h.refuse(w, http.StatusNotFound, "Not Found")
	}
	return at
}

// readBody gives the text of a new or edited comment.
func (h *Hub) readBody(w http.ResponseWriter, r *http.Request) (body string, ok bool) {
	var comment struct{ Body string }
	ok = h.decode(w, r, &comment) && h.checkBody(w, comment.Body)
	return comment.Body, ok
}

func (h *Hub) changeLineComment(w http.ResponseWriter, r *http.Request) {
	at := find(h, w, r, h.LineComments)
	if at < 0 {
		return
	}
	if r.Method == http.MethodDelete {
		h.LineComments = slices.Delete(h.LineComments, at, at+1)
		w.WriteHeader(http.StatusNoContent)
	} else if body, ok := h.readBody(w, r); ok {
		h.LineComments[at].Body = &body
		answer(w, http.StatusOK, h.LineComments[at])
	}
}

func (h *Hub) createComment(w http.ResponseWriter, r *http.Request) {
	if body, ok := h.readBody(w, r); ok {
		pull, _ := strconv.Atoi(r.PathValue("pull"))
		answer(w, http.StatusCreated, h.Comment(pull, h.Login, body))
	}
}

func (h *Hub) editComment(w http.ResponseWriter, r *http.Request) {
	if at := find(h, w, r, h.Comments); at >= 0 {
		if body, ok := h.readBody(w, r); ok {
			h.Comments[at].Body = &body
			answer(w, http.StatusOK, h.Comments[at])
		}
	}
}
