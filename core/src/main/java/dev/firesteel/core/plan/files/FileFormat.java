package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.FileSplit;
import dev.firesteel.core.data.io.RecordCursor;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.SplitReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;

/** How tasks read one kind of file. A partition is one or more splits. */
interface FileFormat<T> extends SplitReader<FileSplit[], T> {
  RecordCursor<T> open(FileSplit split, Computation computation) throws IOException;

  /** Whether the settings that ignore missing and corrupt files apply. */
  default boolean maySkipBadFiles() {
    return true;
  }

  @Override
  default Iterator<T> read(FileSplit[] splits, Computation computation) {
    return new SplitRecords<>(Arrays.asList(splits), this, computation);
  }
}
