// Package githubtest is a stand-in for GitHub on loopback: one private repository, served over git and over the part
// of the REST API that stip-ci uses. It refuses what GitHub's documentation says that GitHub refuses.
package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-github/v60/github"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// What a client needs to know.
const (
	Repository = "acme/vault"
	Token      = "stand-in-token-0123456789"
	Trunk      = "main"
)

// The API has the address that it has on GitHub Enterprise Server.
const (
	apiPath  = "/api/v3"
	repoPath = apiPath + "/repos/" + Repository
)

// Hub is the stand-in. Use its fields between runs of a client, not during one.
type Hub struct {
	ServerURL, APIURL string

	Login           string   // whose token it is
	ReadOnly        bool     // as a fork's token is
	NoCodeScanning  bool     // as in a private repository that does not pay for it
	ProcessingError string   // fails each upload after it was accepted
	PageSize        int      // the most that one page holds
	NoPatches       bool     // as for a diff that is too large
	Requests        []string // each as "POST /pulls/1/reviews"
	Rejected        []string // why requests got 400 or 422

	Reviews      []github.PullRequestReviewRequest
	LineComments []*github.PullRequestComment
	Comments     []*github.IssueComment
	Uploads      []*Upload
	Alerts       []*github.Alert

	t      testing.TB
	mu     sync.Mutex
	origin fixture.Folder
	pulls  []string // the branch of each, by number less one
	faults []Fault
	lastID int64
}

// Fault is a wrong turn that the next matching request takes.
type Fault struct {
	Request string // a prefix of an entry of Requests
	Status  int
	Message string
	Header  map[string]string
	// Late lets the request take effect all the same, as one does whose answer is lost.
	Late bool
}

// New starts a stand-in with an empty repository. It stops when the test ends.
func New(t testing.TB) *Hub {
	h := &Hub{t: t, origin: fixture.New(t, nil), Login: "github-actions[bot]", PageSize: 100}
	h.origin.Git("init", "--initial-branch", Trunk)
	h.origin.Git("config", "uploadpack.allowFilter", "true")

	api := http.NewServeMux()
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /compare/{range...}":        h.compare,
		"GET /pulls/{pull}":              h.getPull,
		"GET /pulls/{pull}/files":        h.listFiles,
		"GET /pulls/{pull}/comments":     h.listLineComments,
		"POST /pulls/{pull}/reviews":     h.createReview,
		"PATCH /pulls/comments/{id}":     h.changeLineComment,
		"DELETE /pulls/comments/{id}":    h.changeLineComment,
		"GET /issues/{pull}/comments":    h.listComments,
		"POST /issues/{pull}/comments":   h.createComment,
		"PATCH /issues/comments/{id}":    h.editComment,
		"POST /code-scanning/sarifs":     h.upload,
		"GET /code-scanning/sarifs/{id}": h.getUpload,
		"GET /code-scanning/alerts":      h.listAlerts,
	} {
		api.HandleFunc(strings.Replace(pattern, " ", " "+repoPath, 1), handler)
	}
	api.HandleFunc("GET "+apiPath+"/user", h.getUser)

	routes := http.NewServeMux()
	routes.Handle(apiPath+"/", h.guard(api))
	routes.Handle("/"+Repository+"/", h.gitHandler())
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	h.ServerURL, h.APIURL = server.URL, server.URL+apiPath
	return h
}

// Fail queues faults. Each is used once.
func (h *Hub) Fail(faults ...Fault) { h.faults = append(h.faults, faults...) }

// Writes gives those of Requests that are not reads.
func (h *Hub) Writes() []string {
	return slices.DeleteFunc(slices.Clone(h.Requests), func(request string) bool { return strings.HasPrefix(request, "GET ") })
}

func (h *Hub) guard(api http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		request := r.Method + " " + strings.TrimPrefix(r.URL.Path, repoPath)
		h.Requests = append(h.Requests, request)
		if at := slices.IndexFunc(h.faults, func(f Fault) bool { return strings.HasPrefix(request, f.Request) }); at >= 0 {
			fault := h.faults[at]
			h.faults = slices.Delete(h.faults, at, at+1)
			if fault.Late {
				api.ServeHTTP(httptest.NewRecorder(), r)
			}
			for name, value := range fault.Header {
				w.Header().Set(name, value)
			}
			h.refuse(w, fault.Status, fault.Message)
			return
		}
		switch {
		case r.Header.Get("Authorization") != "Bearer "+Token:
			h.refuse(w, http.StatusUnauthorized, "Bad credentials")
		case h.NoCodeScanning && strings.Contains(request, "/code-scanning/"):
			h.refuse(w, http.StatusForbidden, "Code Security must be enabled for this repository to use code scanning.")
		case h.ReadOnly && r.Method != http.MethodGet:
			h.refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		default:
			api.ServeHTTP(w, r)
		}
	}
}

func (h *Hub) getUser(w http.ResponseWriter, _ *http.Request) {
	if strings.HasSuffix(h.Login, "[bot]") {
		h.refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		return
	}
	answer(w, http.StatusOK, user(h.Login))
}

func user(login string) *github.User { return &github.User{Login: &login} }

func (h *Hub) nextID() *int64 {
	h.lastID++
	return new(h.lastID)
}

func (h *Hub) refuse(w http.ResponseWriter, status int, message string) {
	if status == http.StatusBadRequest || status == http.StatusUnprocessableEntity {
		h.Rejected = append(h.Rejected, message)
	}
	answer(w, status, map[string]string{"message": message})
}

func (h *Hub) decode(w http.ResponseWriter, r *http.Request, body any) bool {
	err := json.NewDecoder(r.Body).Decode(body)
	if err != nil {
		h.refuse(w, http.StatusBadRequest, err.Error())
	}
	return err == nil
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client will notice
}

func answerPage[T any](h *Hub, w http.ResponseWriter, r *http.Request, items []T) {
	query := r.URL.Query()
	number := func(name string, fallback int) int {
		if value, err := strconv.Atoi(query.Get(name)); err == nil && value > 0 {
			return value
		}
		return fallback
	}
	page, size := number("page", 1), min(number("per_page", 30), h.PageSize)
	if page*size < len(items) {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, h.ServerURL, r.URL.Path, query.Encode()))
	}
	answer(w, http.StatusOK, append([]T{}, items[min((page-1)*size, len(items)):min(page*size, len(items))]...))
}
