package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	maxRetries = 3
	// maxLimitWait is how long one run waits for rate limits in all. The hourly one is not worth a runner's time.
	maxLimitWait = 3 * time.Minute
	// writeGap is what GitHub asks for between requests that change something.
	writeGap       = time.Second
	requestTimeout = time.Minute
)

var (
	errRateLimited = errors.New("GitHub's rate limit is used up")
	errOtherHost   = errors.New("GitHub's API redirected to another host, which was not followed")
)

type transport struct {
	base      *url.URL
	token     string
	sleep     Sleeper
	lastWrite time.Time
	waited    time.Duration
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != t.base.Scheme || request.URL.Host != t.base.Host {
		return nil, errOtherHost
	}
	for attempt := 0; ; attempt++ {
		response, body, err := t.send(request)
		wait := time.Second << attempt
		if limit, limited := rateLimit(response, body, attempt); limited {
			if attempt == maxRetries || t.waited+limit > maxLimitWait {
				return nil, errRateLimited
			}
			wait = limit
			t.waited += limit
		} else if attempt == maxRetries || !mayRetry(request, response, err) {
			return response, err
		}
		if err := t.sleep(request.Context(), wait); err != nil {
			return nil, err
		}
	}
}

// send makes one attempt and reads its whole answer, so that the timeout covers that too.
func (t *transport) send(original *http.Request) (response *http.Response, body []byte, err error) {
	if original.Method != http.MethodGet {
		if err := t.sleep(original.Context(), writeGap-time.Since(t.lastWrite)); err != nil {
			return nil, nil, err
		}
		t.lastWrite = time.Now()
	}
	ctx, cancel := context.WithTimeout(original.Context(), requestTimeout)
	defer cancel()
	request := original.Clone(ctx)
	if original.GetBody != nil {
		request.Body, err = original.GetBody()
		if err != nil {
			return nil, nil, err
		}
	}
	if t.token != "" {
		request.Header.Set("Authorization", "Bearer "+t.token)
	}
	response, err = http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, nil, err
	}
	body, err = io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	if err != nil {
		return nil, nil, err
	}
	if response.StatusCode < http.StatusBadRequest {
		// Seeing that none remain, go-github would fail the next request itself, before we could wait.
		response.Header.Del("X-RateLimit-Remaining")
	} else if t.token != "" {
		// A proxy's refusal may quote the request, and we print refusals.
		body = bytes.ReplaceAll(body, []byte(t.token), []byte("***"))
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, body, nil
}

// rateLimit gives the wait that an answer asks for.
func rateLimit(response *http.Response, body []byte, attempt int) (wait time.Duration, limited bool) {
	if response == nil || response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	isUsedUp := response.Header.Get("X-RateLimit-Remaining") == "0"
	if reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64); err == nil && isUsedUp {
		return max(time.Until(time.Unix(reset, 0)), 0) + time.Second, true
	}
	return time.Minute << attempt, response.StatusCode == http.StatusTooManyRequests || bytes.Contains(body, []byte("rate limit"))
}

// mayRetry reports whether a request failed and is safe to send again. A POST is not, since it may have taken effect.
func mayRetry(request *http.Request, response *http.Response, err error) bool {
	failed := err != nil || response.StatusCode >= http.StatusInternalServerError
	return failed && request.Method != http.MethodPost
}
