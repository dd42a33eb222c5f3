package dev.firesteel.core.data.shuffle;

import java.io.IOException;

/** An {@link OutputMove}'s copy, which has yet to be made. The original stays where it is. */
public interface OutputCopy {
  /** Returns once readers can be sent to the new place. */
  void make() throws IOException;
}
