package org.apache.spark.executor;

import dev.firesteel.core.data.task.TaskCounters;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What was saved to files. In a task it stays current, and a connector may add its own counts. */
public final class OutputMetrics implements Serializable {
  private static final long serialVersionUID = 1L;
  private final TaskCounters counters;

  public OutputMetrics(TaskCounters counters) {
    this.counters = counters;
  }

  public OutputMetrics(long bytesWritten, long recordsWritten) {
    this(new TaskCounters());
    counters.outputBytes = bytesWritten;
    counters.outputRecords = recordsWritten;
  }

  public long bytesWritten() {
    return counters.outputBytes;
  }

  public long recordsWritten() {
    return counters.outputRecords;
  }

  public void setBytesWritten(long bytes) {
    counters.outputBytes = bytes;
  }

  public void setRecordsWritten(long records) {
    counters.outputRecords = records;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OutputMetrics that
        && bytesWritten() == that.bytesWritten()
        && recordsWritten() == that.recordsWritten();
  }

  @Override
  public int hashCode() {
    return Objects.hash(bytesWritten(), recordsWritten());
  }

  @Override
  public String toString() {
    return "OutputMetrics[bytesWritten="
        + bytesWritten()
        + ", recordsWritten="
        + recordsWritten()
        + "]";
  }
}
