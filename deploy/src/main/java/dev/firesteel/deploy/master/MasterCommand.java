package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.WorkerMessage;

/**
 * Something that {@link MasterState} wants done.
 *
 * @param <L> what stands for a connection
 */
public sealed interface MasterCommand<L> {
  /** Writes come first. If one fails, nothing after it may be done, and the state is spent. */
  record Store<L>(String key, Stored entry) implements MasterCommand<L> {}

  record Erase<L>(String key) implements MasterCommand<L> {}

  /** The reply to the action that was just received. */
  record Answer<L>(Outcome outcome) implements MasterCommand<L> {}

  record TellWorker<L>(L link, WorkerMessage message) implements MasterCommand<L> {}

  record TellApplication<L>(L link, ApplicationMessage message) implements MasterCommand<L> {}

  /** Something that an operator should be able to read in the log. */
  record Log<L>(boolean warning, String text) implements MasterCommand<L> {}
}
