package dev.firesteel.core.data.shuffle;

/** Map output is lost, unreachable or corrupt, so the map tasks that made it must run again. */
public class FetchFailedException extends RuntimeException {
  private static final long serialVersionUID = 2L;

  private final int shuffleId;
  private final String holder;

  public FetchFailedException(int shuffleId, OutputPlace place, Throwable cause) {
    super(
        "Could not fetch the output of shuffle "
            + shuffleId
            + " from "
            + place
            + ": "
            + cause.getMessage(),
        cause);
    this.shuffleId = shuffleId;
    this.holder = place.holder();
  }

  public int shuffleId() {
    return shuffleId;
  }

  /** The {@link OutputPlace#holder} of the place that failed. */
  public String holder() {
    return holder;
  }
}
