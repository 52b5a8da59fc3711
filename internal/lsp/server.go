// Package lsp is a language server that shows findings as you type. It is a client of a scan's Session.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/stip-ci/stip-ci/internal/scan"
)

const name = "stip-ci"

// ErrNoShutdown says that the client left without asking the server to shut down, for which the protocol wants exit status 1.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

// server answers the client's messages one at a time, in their order. Scanning is left to a checker, so none of them waits for it.
type server struct {
	conn    jsonrpc2.Conn
	version string
	exited  chan struct{}
	wake    chan struct{} // tells the checker that there is work

	mu                    sync.Mutex
	initialized, shutDown bool
	encoding              protocol.PositionEncodingKind
	folders               []string             // of the editor's workspace
	documents             map[string]*document // by real path
	revision              int                  // counts the changes to all documents
	lookAtDisk            bool                 // something may have changed there
	cancel                context.CancelFunc   // ends the checker's round
}

func newServer(stream jsonrpc2.Stream, version string) *server {
	return &server{
		conn: jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{})), version: version,
		exited: make(chan struct{}, 1), wake: make(chan struct{}, 1), documents: map[string]*document{}, cancel: func() {},
	}
}

// Serve speaks the protocol until the client exits or ctx ends. Of the options, Level, Baseline and Weights apply.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options scan.Options, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newServer(jsonrpc2.NewStream(stream), version)
	go (&checker{server: s, options: options, projects: map[scope]*openProject{}}).run(ctx)
	s.conn.Go(ctx, s.handle)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-s.exited:
	case <-s.conn.Done():
		if err := s.conn.Err(); err != nil {
			return fmt.Errorf("cannot talk to the editor: %w", err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

// codec knows the protocol's union types. The library's own server has the same, but may handle edits out of their order.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	s.mu.Lock()
	result, err := s.dispatch(request)
	s.mu.Unlock()
	if request.IsCall() || err == nil {
		return result, err
	}
	// The error of a notification has no one to go to, and would end the connection.
	if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		s.log(ctx, protocol.MessageTypeError, fmt.Sprintf("%s: %v", request.Method(), err))
	}
	return nil, nil
}

func (s *server) dispatch(request *jsonrpc2.Request) (any, error) {
	switch method := request.Method(); {
	case method == protocol.MethodExit:
		signal(s.exited)
		return nil, nil
	case method == protocol.MethodInitialize && !s.initialized:
		return answer(request, s.initialize)
	case !s.initialized:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.shutDown, method == protocol.MethodInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	}
	switch request.Method() {
	case protocol.MethodShutdown:
		s.shutDown = true
		s.cancel()
		return nil, nil
	case protocol.MethodTextDocumentCodeAction:
		return answer(request, s.codeActions)
	case protocol.MethodTextDocumentDidOpen:
		return nil, heed(request, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return nil, heed(request, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return nil, heed(request, s.didClose)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return nil, heed(request, s.didChangeFolders)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.lookAtDisk = true
		signal(s.wake)
		return nil, nil
	}
	return nil, jsonrpc2.ErrMethodNotFound
}

func answer[Params, Result any](request *jsonrpc2.Request, do func(*Params) Result) (result Result, err error) {
	err = heed(request, func(params *Params) { result = do(params) })
	return result, err
}

func heed[Params any](request *jsonrpc2.Request, do func(*Params)) error {
	var params Params
	// The library reuses the request's memory, and what it decodes may point into it.
	if err := protocol.Unmarshal(slices.Clone(request.Params()), &params); err != nil {
		return fmt.Errorf("%w: %w", jsonrpc2.ErrInvalidParams, err)
	}
	do(&params)
	return nil
}

// signal never waits: one signal that is pending stands for any number.
func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func (s *server) initialize(params *protocol.InitializeParams) *protocol.InitializeResult {
	s.initialized, s.encoding = true, protocol.PositionEncodingKindUTF16
	if general := params.Capabilities.General; general != nil {
		if at := slices.IndexFunc(general.PositionEncodings, isKnownEncoding); at >= 0 {
			s.encoding = general.PositionEncodings[at]
		}
	}
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // older clients send nothing else
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.didChangeFolders(&protocol.DidChangeWorkspaceFoldersParams{Event: protocol.WorkspaceFoldersChangeEvent{Added: folders}})
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	s.folders = slices.Clone(s.folders) // the checker may be reading the old list
	for _, removed := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(folder string) bool { return folder == realPath(removed.URI) })
	}
	for _, added := range params.Event.Added {
		if added.URI.IsFile() {
			s.folders = append(s.folders, realPath(added.URI))
		}
	}
	s.changed(nil)
}

// changed makes the checker drop what it is doing, and start again with the document.
func (s *server) changed(doc *document) {
	s.revision++
	if doc != nil {
		doc.revision = s.revision
	}
	s.cancel()
	signal(s.wake)
}

// notify drops an error, since a connection that fails ends Serve.
func (s *server) notify(ctx context.Context, method string, params any) {
	_ = s.conn.Notify(context.WithoutCancel(ctx), method, params)
}

func (s *server) log(ctx context.Context, kind protocol.MessageType, message string) {
	s.notify(ctx, protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: kind, Message: message})
}
