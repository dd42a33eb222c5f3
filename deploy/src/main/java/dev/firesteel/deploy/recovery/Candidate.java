package dev.firesteel.deploy.recovery;

import java.io.IOException;

/** A Master that wants to lead. It gets one call at a time, and should not block in it. */
public interface Candidate {
  /** It leads until it is deposed. Each term has a store of its own. */
  void elected(RecoveryStore store);

  /** Another Master may lead by now, so this one must stop acting. It may be elected again. */
  void deposed(String reason);

  /** It can never lead, for a reason that an operator has to remove. This is the last call. */
  void failed(IOException reason);
}
