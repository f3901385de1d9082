package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/runexp/runexp/runner/cache"
)

func newCacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "cache", Short: "Look after the cache of results",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCacheStatsCommand(), newCacheGCCommand(), newCacheMergeCommand())
	return cmd
}

func newCacheStatsCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{Use: "stats", Short: "Count and check the cached results", Args: cobra.NoArgs}
	cacheFlag(cmd, &path)
	format := outputFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		store, err := cache.OpenExisting(path)
		if err != nil {
			return err
		}
		defer store.Close()
		stats, err := store.Stats()
		if err != nil {
			return err
		}
		if *format == "json" {
			return writeJSON(cmd.OutOrStdout(), stats)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "cache      %s\nsize       %s\nresults    %d\ndistances  %d\ndamaged    %d\n",
			stats.Path, humanize.Bytes(uint64(stats.Bytes)), stats.Results, stats.Distances, stats.Damaged)
		return err
	}
	return cmd
}

func newCacheGCCommand() *cobra.Command {
	var flags specFlags
	cmd := &cobra.Command{
		Use:   "gc SPEC...",
		Short: "Remove the results that the named specs do not use",
		Long: `Gc keeps the results that the named specs use, removes all others and shrinks the file.
Results that were computed with --set stay only if the same --set is given here.`,
		Example: "  runexp cache gc experiments/*.yaml --dry-run",
		Args: func(_ *cobra.Command, specs []string) error {
			if len(specs) == 0 {
				return errors.New("name the specs whose results should stay; to empty the cache, delete its file")
			}
			return nil
		},
	}
	cacheFlag(cmd, &flags.options.Cache)
	setFlag(cmd, &flags.set)
	dryRun := cmd.Flags().BoolP("dry-run", "n", false, "only count what would be removed")
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		progress := startProgress(cmd.ErrOrStderr())
		defer progress.stop()
		reached := cache.Reached{Results: map[cache.Key]bool{}, Ingredients: map[[32]byte]bool{}}
		for _, path := range specs {
			r, err := flags.open(path, progress)
			if err == nil {
				err = r.Reach(cmd.Context(), reached)
			}
			if err != nil {
				return err
			}
		}
		store, err := cache.OpenExisting(flags.options.Cache)
		if err != nil {
			return err
		}
		defer store.Close()
		kept, removed, err := store.Collect(reached, *dryRun)
		if err != nil {
			return err
		}
		progress.stop()
		sentence := "removed %s and kept %d\n"
		if *dryRun {
			sentence = "would remove %s and keep %d\n"
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), sentence, english.Plural(removed, "result", ""), kept)
		return err
	}
	return cmd
}

func newCacheMergeCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "merge FILE...",
		Short:   "Copy the results of other caches, such as shards', into this one",
		Example: "  runexp cache merge .runexp/shard-*.db",
		Args:    cobra.MinimumNArgs(1),
	}
	cacheFlag(cmd, &path)
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		store, err := cache.Open(path)
		if err != nil {
			return err
		}
		total := 0
		for _, file := range files {
			merged, err := store.Merge(file)
			if total += merged; err != nil {
				return cmp.Or(store.Close(), badInput(err))
			}
		}
		if err := store.Close(); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "merged %s from %s into %s\n", english.Plural(total, "result", ""), english.Plural(len(files), "file", ""), path)
		return err
	}
	return cmd
}
