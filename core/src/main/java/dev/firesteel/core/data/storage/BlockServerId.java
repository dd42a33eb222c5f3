package dev.firesteel.core.data.storage;

/** Where an executor, or the driver, serves its blocks. The port is 0 when it does not listen. */
public record BlockServerId(String executorId, String host, int port) {
  @Override
  public String toString() {
    return "executor " + executorId + " at " + host + ":" + port;
  }

  // A record's generated equals and hashCode take tens of milliseconds to link at first use.
  @Override
  public boolean equals(Object other) {
    return other instanceof BlockServerId id
        && port == id.port
        && executorId.equals(id.executorId)
        && host.equals(id.host);
  }

  @Override
  public int hashCode() {
    return executorId.hashCode() * 31 + port;
  }
}
