package api_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/action/githubtest"
)

func TestWaitsAsLongAsGitHubAsks(t *testing.T) {
	type header = map[string]string
	reset := func(after time.Duration) header {
		return header{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": strconv.FormatInt(time.Now().Add(after).Unix(), 10)}
	}
	outage := githubtest.Fault{Status: http.StatusBadGateway}
	for name, test := range map[string]struct {
		faults []githubtest.Fault
		waits  []time.Duration
		status int
	}{
		"retry-after":     {[]githubtest.Fault{{Status: 429, Header: header{"Retry-After": "7"}}}, []time.Duration{7 * time.Second}, 0},
		"secondary limit": {[]githubtest.Fault{{Status: 403, Message: "You have exceeded a secondary rate limit"}}, []time.Duration{time.Minute}, 0},
		"reset is past":   {[]githubtest.Fault{{Status: 403, Header: reset(-time.Minute)}}, []time.Duration{time.Second}, 0},
		"reset is far":    {[]githubtest.Fault{{Status: 403, Header: reset(time.Hour)}}, nil, 429},
		"no permission":   {[]githubtest.Fault{{Status: 403, Message: "Resource not accessible by integration"}}, nil, 403},
		"short outage":    {[]githubtest.Fault{outage, outage}, []time.Duration{time.Second, 2 * time.Second}, 0},
		"long outage":     {slices.Repeat([]githubtest.Fault{outage}, 9), []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}, 502},
	} {
		t.Run(name, func(t *testing.T) {
			hub := githubtest.New(t)
			hub.Login = "person"
			hub.Fail(test.faults...)
			var waits []time.Duration
			client, err := api.New(api.Config{URL: hub.APIURL, Repository: githubtest.Repository, Token: githubtest.Token, Sleep: func(_ context.Context, wait time.Duration) error {
				waits = append(waits, wait)
				return nil
			}})
			if err != nil {
				t.Fatal(err)
			}
			_, _, err = client.Users.Get(t.Context(), "")
			if api.Status(err) != test.status || (err == nil) != (test.status == 0) || !slices.Equal(waits, test.waits) {
				t.Errorf("got %v after %v, want status %d after %v", err, waits, test.status, test.waits)
			}
		})
	}
}

func TestTokenStaysWithItsHost(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	hub := githubtest.New(t)
	hub.Fail(
		githubtest.Fault{Status: http.StatusTemporaryRedirect, Header: map[string]string{"Location": other.URL}},
		githubtest.Fault{Status: http.StatusUnauthorized, Message: "who is " + githubtest.Token},
	)
	client, err := api.New(api.Config{URL: hub.APIURL, Repository: githubtest.Repository, Token: githubtest.Token})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"another host", "401 who is ***"} {
		if _, _, err := client.Users.Get(t.Context(), ""); err == nil || !strings.Contains(api.Reason(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
