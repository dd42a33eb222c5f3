package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Table;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Something that tasks count, as the web UI names and prints it. */
record Measure(String name, ToLongFunction<TaskUsage> value, LongFunction<String> format) {
  private static final Measure INPUT = new Measure("Input", TaskUsage::inputBytes, Formats::bytes);
  private static final Measure OUTPUT =
      new Measure("Output", TaskUsage::outputBytes, Formats::bytes);
  private static final Measure SHUFFLE_READ =
      new Measure("Shuffle read", TaskUsage::shuffleReadBytes, Formats::bytes);
  private static final Measure SHUFFLE_WRITE =
      new Measure("Shuffle write", TaskUsage::shuffleWriteBytes, Formats::bytes);
  private static final Measure SPILLED =
      new Measure("Spilled", TaskUsage::diskSpilledBytes, Formats::bytes);

  static final List<Measure> TRAFFIC = List.of(INPUT, OUTPUT, SHUFFLE_READ, SHUFFLE_WRITE, SPILLED);

  static final List<Measure> OF_A_TASK =
      Stream.concat(
              Stream.of(
                  new Measure("GC time", TaskUsage::gcMillis, Formats::duration),
                  new Measure("Records read", Measure::recordsRead, Formats::count),
                  new Measure(
                      "Records written",
                      usage -> usage.outputRecords() + usage.shuffleWriteRecords(),
                      Formats::count)),
              TRAFFIC.stream())
          .toList();

  static long recordsRead(TaskUsage usage) {
    return usage.inputRecords() + usage.shuffleReadRecords();
  }

  static long bytesRead(TaskUsage usage) {
    return usage.inputBytes() + usage.shuffleReadBytes();
  }

  static <T> Table<T> addColumns(
      Table<T> table, List<Measure> measures, Function<T, TaskUsage> usage) {
    for (Measure measure : measures) {
      table.sparse(
          measure.name, item -> measure.value.applyAsLong(usage.apply(item)), measure.format);
    }
    return table;
  }

  /** A tile for each kind of traffic that there was, in bytes and records. */
  static Facts addTotals(Facts tiles, TaskUsage usage) {
    INPUT.addTotal(tiles, usage, usage.inputRecords());
    OUTPUT.addTotal(tiles, usage, usage.outputRecords());
    SHUFFLE_READ.addTotal(tiles, usage, usage.shuffleReadRecords());
    SHUFFLE_WRITE.addTotal(tiles, usage, usage.shuffleWriteRecords());
    SPILLED.addTotal(tiles, usage, 0);
    return tiles;
  }

  private void addTotal(Facts tiles, TaskUsage usage, long records) {
    long amount = value.applyAsLong(usage);
    if (amount > 0 || records > 0) {
      tiles.add(
          name,
          Cell.text(format.apply(amount))
              .withNote(records == 0 ? "" : Formats.count(records, "record")));
    }
  }
}
