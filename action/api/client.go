// Package api sets go-github up to behave well: it pages, waits out rate limits, and keeps the token to one host.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"
)

// Sleeper waits, or gives the context's error. Tests pass one that does not wait.
type Sleeper func(context.Context, time.Duration) error

// Sleep is the Sleeper that really waits.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Config says which repository to talk to.
type Config struct {
	URL        string // of the REST API; empty for github.com's
	Repository string // owner/name
	Token      string
	Sleep      Sleeper // nil for Sleep
}

// Client is for one repository, and for one request at a time.
type Client struct {
	*github.Client
	Owner, Repo string
	Sleep       Sleeper
}

// New checks the configuration. It sends nothing.
func New(config Config) (*Client, error) {
	owner, repo, _ := strings.Cut(config.Repository, "/")
	if owner == "" || repo == "" || strings.ContainsAny(repo, "/?#") {
		return nil, fmt.Errorf("the repository is %q, which is not OWNER/NAME", config.Repository)
	}
	base, err := url.Parse(strings.TrimRight(cmp.Or(config.URL, "https://api.github.com"), "/") + "/")
	if err != nil || base.Host == "" {
		return nil, fmt.Errorf("the address of GitHub's API is %q, which is not a URL", config.URL)
	}
	if config.Sleep == nil {
		config.Sleep = Sleep
	}
	client := github.NewClient(&http.Client{Transport: &transport{base: base, token: config.Token, sleep: config.Sleep}})
	client.BaseURL = base
	return &Client{client, owner, repo, config.Sleep}, nil
}

// All gathers every page of a list.
func All[T any](list func(github.ListOptions) ([]T, *github.Response, error)) ([]T, error) {
	var all []T
	for options := (github.ListOptions{PerPage: 100, Page: 1}); ; {
		page, response, err := list(options)
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
		if response.NextPage <= options.Page {
			return all, nil
		}
		options.Page = response.NextPage
	}
}

// Status gives the HTTP status behind an error, or 0 if no answer came. A rate limit gives 429, whatever GitHub sent.
func Status(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	if errors.Is(err, errRateLimited) {
		return http.StatusTooManyRequests
	}
	return 0
}

// Reason words an error without the request's address.
func Reason(err error) string {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		status := refusal.Response.StatusCode
		return fmt.Sprintf("%d %s", status, cmp.Or(refusal.Message, http.StatusText(status)))
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err.Error()
	}
	return err.Error()
}

// Insist runs a step again after a failure that may pass. The transport never repeats a POST, which may have taken
// effect, so a step that posts must be harmless to repeat or must first look at what is there.
func (c *Client) Insist(ctx context.Context, step func() error) error {
	for attempt := 0; ; attempt++ {
		err := step()
		if attempt == maxRetries || !postFailed(err) {
			return err
		}
		if err := c.Sleep(ctx, time.Second<<attempt); err != nil {
			return err
		}
	}
}

func postFailed(err error) bool {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.Request.Method == http.MethodPost && refusal.Response.StatusCode >= http.StatusInternalServerError
	}
	failure, ok := errors.AsType[*url.Error](err)
	return ok && failure.Op == "Post" && !errors.Is(err, errRateLimited) && !errors.Is(err, errOtherHost)
}
