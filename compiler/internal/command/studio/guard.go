package studio

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// policy lets the page run only its own scripts, talk only to this program, and be framed by nobody.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// mostBytes bounds a request. Files come in base64, so it allows about 24 MB of them.
const mostBytes = 32 << 20

func (s *Studio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy": policy, "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff",
		"Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin", "Cache-Control": "no-store",
	} {
		w.Header().Set(name, value)
	}
	first, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch ticket := s.ticket.Load(); {
	case !s.isFromHere(r):
		http.Error(w, "The studio answers only its own page, on this computer.", http.StatusForbidden)
	case isSame(first, s.secret) && hasSlash:
		s.visit.Store(new(time.Now()))
		r.Body = http.MaxBytesReader(w, r.Body, mostBytes)
		http.StripPrefix("/"+s.secret, s.routes).ServeHTTP(w, r)
	case isSame(first, s.secret), ticket != nil && isSame(first, *ticket) && s.ticket.CompareAndSwap(ticket, nil):
		http.Redirect(w, r, "/"+s.secret+"/", http.StatusSeeOther)
	default:
		http.Error(w, "This is not the address of the studio that is running. Start tablec again, or open the address that it printed.", http.StatusForbidden)
	}
}

// isFromHere refuses a name that another site has pointed at this computer, and a request that another site's page makes.
func (s *Studio) isFromHere(r *http.Request) bool {
	host, port, err := net.SplitHostPort(r.Host)
	if err != nil { // a browser leaves out the usual port
		host, port = r.Host, "80"
	}
	if host != "127.0.0.1" && host != "localhost" || port != strconv.Itoa(s.Port) {
		return false
	}
	origin := r.Header.Get("Origin")
	return origin == "http://"+r.Host || origin == "" && r.Method == http.MethodGet
}

// isSame takes as long for a near miss as for a wild guess.
func isSame(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}
