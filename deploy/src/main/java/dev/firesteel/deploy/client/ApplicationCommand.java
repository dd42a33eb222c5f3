package dev.firesteel.deploy.client;

import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.MasterMessage;

/** Something that {@link ApplicationState} wants done, in the order given. */
public sealed interface ApplicationCommand {
  /**
   * @param master its place in the URL, or {@link Leader#ALL}
   */
  record TellMaster(int master, MasterMessage message) implements ApplicationCommand {}

  /**
   * Let this application's executors in, and then call {@link ApplicationState#requestExecutors}.
   */
  record Admit(String applicationId) implements ApplicationCommand {}

  /** The cores of all the executors that the Master has placed, started or not. */
  record Expect(int cores) implements ApplicationCommand {}

  record RemoveExecutor(ExecutorLoss loss) implements ApplicationCommand {}

  /** Give it no more tasks, and {@link ApplicationState#abandon} it once it is not needed. */
  record DrainExecutor(int executor) implements ApplicationCommand {}

  record Warn(String text) implements ApplicationCommand {}

  /** The application has no executor, and will get none. Always the last command. */
  record Fail(String reason) implements ApplicationCommand {}
}
