package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/cli/internal/outdir"
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

// builder is a call of build.
type builder struct {
	*app
	path, output string
	only         []string
	pkg, paper   string
	checkOnly    bool
	encodeByID   bool
	draft, prose bool
	options      formats.Options

	read    []string // the files and folders that the last build depended on
	writing sync.Mutex
}

func (a *app) buildCommand() *cobra.Command {
	b := &builder{app: a}
	var watch bool
	command := &cobra.Command{
		Use:   "build PATH -o DIR",
		Short: "Check a rulebook, then write its Go package and its sheets",
		Long: `Check a rulebook, then write its Go package and its sheets into DIR.
A folder of rulebooks is written into DIR/NAME. If anything is wrong, nothing is written,
but --draft still writes the sheets, with each faulty item as it was typed.`,
		Example: `  tablec build rules.toml -o sheets
  tablec build builtin:blackmoor -o sheets --only pdf --paper a4
  tablec build rules.md -o book --prose --draft
  tablec build tables -o output --check`,
		Args:              takes(1, 1, "one file or folder; . is this folder"),
		ValidArgsFunction: completeRulebooks,
		RunE: func(command *cobra.Command, args []string) (err error) {
			b.path = args[0]
			b.options, err = formats.NewOptions(b.only, b.pkg, b.paper)
			b.options.EncodeByID = b.encodeByID
			if err == nil && (b.draft || b.prose && b.only == nil) {
				b.options, err = b.options.OnlySheets()
			}
			switch {
			case err != nil:
				return err
			case b.output == "":
				return usageError(command, "build needs a folder to write to, after -o")
			case watch && b.checkOnly:
				return errors.New("--check writes nothing, so there is nothing to --watch")
			case watch:
				return b.watch()
			}
			return b.build()
		},
	}
	flags := command.Flags()
	flags.StringVarP(&b.output, "output", "o", "", "the folder to write to")
	flags.StringSliceVar(&b.only, "only", nil, "any of "+strings.Join(formats.Names(), ", ")+" (default "+strings.Join(formats.Defaults(), ",")+")")
	command.RegisterFlagCompletionFunc("only", completeFormats)
	flags.StringVar(&b.pkg, "package", "", "the name of the Go package (default: the rulebook's)")
	flags.BoolVar(&b.encodeByID, "encode-by-id", false, "make the Go package save values by id, in gob, SQL and JSON")
	flags.StringVar(&b.paper, "paper", "", "refit every sheet to this paper, such as a4")
	flags.BoolVar(&b.checkOnly, "check", false, "write nothing, and fail if DIR is out of date")
	flags.BoolVar(&b.draft, "draft", false, "write the sheets in spite of faults, and mark what is faulty; no code or exports")
	flags.BoolVar(&b.prose, "prose", false, "set Markdown with its headings and text as a book, and a folder of it as one")
	flags.BoolVar(&watch, "watch", false, "build again whenever a file is saved")
	return command
}

// completeFormats offers the formats for the last word of a list with commas.
func completeFormats(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	before := typed[:strings.LastIndexByte(typed, ',')+1]
	for _, name := range formats.Names() {
		if strings.HasPrefix(before+name, typed) {
			words = append(words, before+name+"\t"+formats.About(name))
		}
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

func (b *builder) build() error {
	var diags diag.List
	want, err := b.generate(&diags)
	reported := b.report(&diags)
	if err != nil {
		return err
	}
	switch {
	case reported == nil:
	case !b.draft:
		b.say("\nnothing was written; to print the sheets in spite of the faults, add --draft")
		return reported
	case len(want.Files)+len(want.Folders) == 0:
		b.say("\nnothing was written, as not even a draft can be made of this")
		return reported
	default:
		b.say("\nthis is a draft: what is faulty prints as it was typed, and is marked")
	}
	if b.checkOnly {
		return b.reportStale(want)
	}
	// Writing takes a moment, and is not to be left half done.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	b.writing.Lock()
	plan, err := outdir.Write(b.output, want, b.scope())
	b.writing.Unlock()
	signal.Stop(signals)
	if len(signals) > 0 {
		return interrupted
	}
	if err == nil {
		b.summarize(plan)
	}
	return err
}

func (b *builder) scope() outdir.Scope {
	return outdir.Scope{Formats: b.options.Formats, Inputs: b.read}
}

func (b *builder) generate(diags *diag.List) (want outdir.Tree, err error) {
	targets, folders, err := b.search(b.path, false)
	b.read = append(folders, b.path)
	if err == nil && b.prose {
		targets, err = b.asOneBook()
	}
	if err != nil {
		return want, err
	}
	targets = b.readAll("building", targets, b.generateOne)
	if len(targets) == 0 {
		return want, nothingIn([]string{b.path})
	}
	for _, t := range targets {
		diags.Merge(&t.Diags)
		b.read = append(b.read, t.Paths...)
		if err == nil {
			err = t.err
		}
	}
	if b.prose || !open.IsCollection(b.files, b.path) {
		return outdir.Tree{Files: targets[0].files}, err
	}
	want.Folders = map[string]outdir.Tree{}
	for t, name := range folderNames(targets, diags) {
		want.Folders[name] = outdir.Tree{Files: t.files}
	}
	return want, err
}

// asOneBook returns the target of --prose.
func (b *builder) asOneBook() ([]*target, error) {
	if !open.IsCollection(b.files, b.path) && !importer.Reads(b.path) {
		return nil, fmt.Errorf("--prose is for Markdown, and %s is a rulebook, whose text prints anyway", b.path)
	}
	return []*target{{path: b.path, prose: true}}, nil
}

func (b *builder) generateOne(t *target) {
	if !b.draft {
		if t.Book != nil {
			t.built, t.files = t.Book, formats.Book(t.Book, b.options, &t.Diags)
		}
	} else if draft := t.Draft(); draft != nil {
		t.built, t.files = draft.Printable(), formats.Draft(draft, b.options, &t.Diags)
	}
}

// folderNames gives each rulebook its folder. Names that differ only in case would share one on Windows and macOS.
func folderNames(targets []*target, diags *diag.List) map[*target]string {
	names, taken := map[*target]string{}, map[string]*target{}
	for _, t := range targets {
		if t.built == nil {
			continue
		}
		name := t.built.Name
		for n := 2; t.unsure && taken[strings.ToLower(name)] != nil; n++ { // an imported file cannot be given a name
			name = t.built.Name + "-" + strconv.Itoa(n)
		}
		if first := taken[strings.ToLower(name)]; first != nil {
			diags.Errorf(diag.Duplicate, t.built.Origin, "this rulebook and %s are both named %s, and would be built into one folder", first.path, diag.Quote(name)).
				WithHint(`under [rulebook], give one of them another name, such as name = %q`, name+"-2")
		}
		names[t], taken[strings.ToLower(name)] = name, t
	}
	return names
}

func (b *builder) reportStale(want outdir.Tree) error {
	plan, err := outdir.Compare(b.output, want, b.scope())
	if err != nil {
		return err
	}
	var diags diag.List
	for _, change := range plan.Changes {
		hint := "run: " + b.command()
		if refusal := change.Refusal(); refusal != nil {
			hint = refusal.Error() + ": " + b.command()
		}
		diags.Errorf(diag.Stale, diag.Span{File: &source.File{Name: filepath.ToSlash(change.Path)}}, "this file %s", change.State).WithHint("%s", hint)
	}
	if len(plan.Changes) == 0 {
		b.say("%s is up to date", b.output)
	}
	return b.report(&diags)
}

// command returns the call that writes what this one checks.
func (b *builder) command() string {
	command := "tablec build " + report.ShellWord(b.path) + " -o " + report.ShellWord(b.output)
	for _, flag := range [][2]string{{"only", strings.Join(b.only, ",")}, {"package", b.pkg}, {"paper", b.paper}} {
		if flag[1] != "" {
			command += " --" + flag[0] + " " + report.ShellWord(flag[1])
		}
	}
	if b.encodeByID {
		command += " --encode-by-id"
	}
	if b.draft {
		command += " --draft"
	}
	if b.prose {
		command += " --prose"
	}
	return command
}

func (b *builder) summarize(plan *outdir.Plan) {
	const mostListed = 12
	var written, removed []string
	for _, change := range plan.Changes {
		name, _ := filepath.Rel(b.output, change.Path)
		if change.State == outdir.Leftover {
			removed = append(removed, filepath.ToSlash(name))
		} else {
			written = append(written, filepath.ToSlash(name))
		}
	}
	var parts []string
	for i, names := range [][]string{written, removed} {
		verb := [...]string{"wrote ", "removed "}[i]
		if len(names) > mostListed {
			parts = append(parts, verb+diag.Count(len(names), "file"))
		} else if len(names) > 0 {
			parts = append(parts, verb+strings.Join(names, ", "))
		}
	}
	if plan.Unchanged > 0 || parts == nil {
		parts = append(parts, diag.Count(plan.Unchanged, "file")+" already up to date")
	}
	b.say("%s: %s", b.output, strings.Join(parts, "; "))
	for _, path := range plan.Kept {
		b.say("%s is no longer generated, and may hold changes of yours, so it was left; delete it if you don't need it", path)
	}
	for _, folder := range slices.Compact(slice.Map(plan.Backups, filepath.Dir)) {
		b.say("an earlier tablec kept no record of what it wrote, so copies of the replaced files are in %s; delete it if you had not changed them", folder)
	}
}
