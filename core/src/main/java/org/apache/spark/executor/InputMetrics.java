package org.apache.spark.executor;

import dev.firesteel.core.data.task.TaskCounters;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What was read as input. In a task it stays current, and a connector may add its own counts. */
public final class InputMetrics implements Serializable {
  private static final long serialVersionUID = 1L;
  private final TaskCounters counters;

  public InputMetrics(TaskCounters counters) {
    this.counters = counters;
  }

  public InputMetrics(long bytesRead, long recordsRead) {
    this(new TaskCounters());
    counters.inputBytes = bytesRead;
    counters.inputRecords = recordsRead;
  }

  public long bytesRead() {
    return counters.inputBytes;
  }

  public long recordsRead() {
    return counters.inputRecords;
  }

  public void setBytesRead(long bytes) {
    counters.inputBytes = bytes;
  }

  public void incBytesRead(long bytes) {
    counters.inputBytes += bytes;
  }

  public void incRecordsRead(long records) {
    counters.inputRecords += records;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InputMetrics that
        && bytesRead() == that.bytesRead()
        && recordsRead() == that.recordsRead();
  }

  @Override
  public int hashCode() {
    return Objects.hash(bytesRead(), recordsRead());
  }

  @Override
  public String toString() {
    return "InputMetrics[bytesRead=" + bytesRead() + ", recordsRead=" + recordsRead() + "]";
  }
}
