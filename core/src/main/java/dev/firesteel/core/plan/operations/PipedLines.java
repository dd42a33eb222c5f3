package dev.firesteel.core.plan.operations;

import dev.firesteel.common.Threads;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.data.task.TaskScope;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The output of a {@link Pipe}'s process, which ends with the task at the latest.
 *
 * <p>A thread for each of the process's streams does the blocking work and reports to the task's
 * thread. Only that thread computes input records, since they may depend on the task's context.
 */
final class PipedLines implements Iterator<String>, AutoCloseable {
  private static final int STDERR_TAIL = 2000;
  private static final long KILL_CHECK_MILLIS = 50;

  /** A process that the command left behind can hold a stream open for ever. */
  private static final long PUMP_END_MILLIS = 1000;

  private sealed interface Event {}

  private record WantsInput() implements Event {}

  private record Output(List<String> lines) implements Event {}

  private record Exited(int status) implements Event {}

  private record Failed(Throwable cause) implements Event {}

  private interface Pump {
    void run() throws IOException, InterruptedException;
  }

  private final Pipe pipe;
  private final Charset charset;
  private final Process process;
  private final Iterator<?> input;
  private final TaskScope task;
  private final BlockingQueue<Event> events = new ArrayBlockingQueue<>(4, true);

  /** Whole lines for the process. The empty text ends its input. */
  private final BlockingQueue<String> inputText = new ArrayBlockingQueue<>(1);

  private final StringBuffer stderrTail = new StringBuffer();
  private final List<Thread> pumps = new ArrayList<>();
  private final Thread stderrPump;

  private Iterator<String> lines = Collections.emptyIterator();
  private boolean exited;

  PipedLines(Pipe pipe, Process process, Iterator<?> input, TaskScope task) {
    this.pipe = pipe;
    this.charset = Charset.forName(pipe.encoding());
    this.process = process;
    this.input = input;
    this.task = task;
    task.closeOnCompletion(this);
    stderrPump = start("stderr", this::pumpStderr);
    start("stdin", this::pumpStdin);
    start("stdout", this::pumpStdout);
  }

  @Override
  public boolean hasNext() {
    try {
      while (!lines.hasNext() && !exited) {
        task.throwIfKilled();
        handle(events.poll(KILL_CHECK_MILLIS, TimeUnit.MILLISECONDS));
      }
    } catch (InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    return lines.hasNext();
  }

  @Override
  public String next() {
    Iterators.requireNext(this);
    return lines.next();
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      // Through the handle: Process.destroy would wait for the stream that a pump is blocked on.
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
    pumps.forEach(Thread::interrupt);
    pumps.forEach(PipedLines::awaitEnd);
  }

  private void handle(@Nullable Event event) throws InterruptedException {
    if (event instanceof Output output) {
      lines = output.lines.iterator();
    } else if (event instanceof WantsInput) {
      StringBuilder text = new StringBuilder();
      while (text.length() < pipe.bufferSize() && input.hasNext()) {
        text.append(input.next()).append('\n');
      }
      inputText.put(text.toString());
    } else if (event instanceof Failed failed) {
      throw failure(failed.cause);
    } else if (event instanceof Exited exit) {
      exited = true;
      awaitEnd(stderrPump);
      if (exit.status != 0) {
        throw new IllegalStateException(
            "Subprocess exited with status "
                + exit.status
                + ". Command ran: "
                + String.join(" ", pipe.command())
                + (stderrTail.isEmpty() ? "" : "\nIts stderr ends:\n" + stderrTail));
      }
    }
  }

  private RuntimeException failure(Throwable cause) {
    if (cause instanceof CharacterCodingException) {
      return new PermanentFailure(
          "Text piped through "
              + pipe.command().get(0)
              + " is not valid "
              + charset
              + ". Give pipe the encoding that the command uses.",
          cause);
    }
    return ExceptionUtils.asRuntimeException(cause);
  }

  private void pumpStdin() throws InterruptedException {
    try (Writer stdin = new OutputStreamWriter(process.getOutputStream(), charset.newEncoder())) {
      while (true) {
        events.put(new WantsInput());
        String text = inputText.take();
        if (text.isEmpty()) {
          return;
        }
        try {
          stdin.write(text);
        } catch (CharacterCodingException e) {
          // Reported before the input is closed, so that it cannot be overtaken by a clean exit.
          events.put(new Failed(e));
          return;
        }
        stdin.flush();
      }
    } catch (IOException e) {
      // A command such as head may stop reading. Its exit status tells whether it failed.
    }
  }

  private void pumpStdout() throws IOException, InterruptedException {
    try (BufferedReader stdout =
        new BufferedReader(new InputStreamReader(process.getInputStream(), charset.newDecoder()))) {
      List<String> batch = new ArrayList<>();
      long characters = 0;
      for (String line = stdout.readLine(); line != null; line = stdout.readLine()) {
        batch.add(line);
        characters += line.length() + 1;
        if (characters >= pipe.bufferSize() || !stdout.ready()) {
          events.put(new Output(batch));
          batch = new ArrayList<>();
          characters = 0;
        }
      }
      events.put(new Output(batch));
    }
    events.put(new Exited(process.waitFor()));
  }

  private void pumpStderr() throws IOException {
    try (InputStreamReader stderr = new InputStreamReader(process.getErrorStream(), charset)) {
      char[] buffer = new char[STDERR_TAIL];
      for (int length = stderr.read(buffer); length >= 0; length = stderr.read(buffer)) {
        String text = new String(buffer, 0, length);
        System.err.print(text);
        stderrTail.append(text).delete(0, Math.max(0, stderrTail.length() - STDERR_TAIL));
      }
    }
  }

  private Thread start(String stream, Pump pump) {
    Thread thread = Threads.daemon("pipe-" + stream + "-" + task.taskId(), () -> run(pump));
    pumps.add(thread);
    thread.start();
    return thread;
  }

  private void run(Pump pump) {
    try {
      try {
        pump.run();
      } catch (IOException | RuntimeException | Error e) {
        events.put(new Failed(e));
      }
    } catch (InterruptedException e) {
      // The task has ended.
    }
  }

  private static void awaitEnd(Thread pump) {
    try {
      pump.join(PUMP_END_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
