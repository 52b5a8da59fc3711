FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=
RUN CGO_ENABLED=0 go build -ldflags "-s -w -X main.version=$VERSION" -o /out/stip-ci ./cmd/stip-ci

# Not scratch: --diff needs git, and GitLab runs a job's script in the image's shell.
FROM alpine:3.22
RUN apk add --no-cache git
# A mounted checkout belongs to another user, which git would refuse.
RUN git config --system --add safe.directory '*'
COPY --from=build /out/stip-ci /usr/local/bin/stip-ci
WORKDIR /src
ENTRYPOINT ["/usr/local/bin/stip-ci"]
CMD ["scan"]
