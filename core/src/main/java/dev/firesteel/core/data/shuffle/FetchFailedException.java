package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.storage.BlockServerId;

/** Map output is lost, unreachable or corrupt, so the map tasks that made it must run again. */
public class FetchFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int shuffleId;
  private final String executorId;
  private final String host;
  private final int port;

  public FetchFailedException(int shuffleId, BlockServerId server, Throwable cause) {
    super(
        "Could not fetch the output of shuffle "
            + shuffleId
            + " from "
            + server
            + ": "
            + cause.getMessage(),
        cause);
    this.shuffleId = shuffleId;
    this.executorId = server.executorId();
    this.host = server.host();
    this.port = server.port();
  }

  public int shuffleId() {
    return shuffleId;
  }

  public BlockServerId server() {
    return new BlockServerId(executorId, host, port);
  }
}
