package dev.firesteel.core.data.task;

import java.io.Serializable;

/** What a task has read and written so far. Only the task's thread changes it. */
public final class TaskCounters implements Serializable {
  private static final long serialVersionUID = 1L;

  public long inputBytes;
  public long inputRecords;
  public long outputBytes;
  public long outputRecords;
  public long shuffleReadBytes;
  public long shuffleReadRecords;
  public long shuffleWriteBytes;
  public long shuffleWriteRecords;
  public long memorySpilledBytes;
  public long diskSpilledBytes;
}
