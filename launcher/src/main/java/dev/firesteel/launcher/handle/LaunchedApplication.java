package dev.firesteel.launcher.handle;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Threads;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.spark.launcher.SparkAppHandle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The parent's end: follows a spark-submit process.
 *
 * <p>UNKNOWN becomes CONNECTED when spark-submit runs, and RUNNING when a context has started. The
 * end of the process makes it FINISHED, FAILED, or KILLED if that was asked for. Disconnecting
 * makes it LOST.
 */
public final class LaunchedApplication implements SparkAppHandle {
  private static final Logger LOG = LoggerFactory.getLogger(LaunchedApplication.class);

  private final Process process;
  private final ServerSocketChannel reports;
  private final List<Listener> listeners;
  private volatile State state = State.UNKNOWN;
  private volatile @Nullable String appId;
  private volatile @Nullable Throwable error;
  private volatile boolean isAskedToEnd;

  private LaunchedApplication(
      Process process, ServerSocketChannel reports, List<Listener> listeners) {
    this.process = process;
    this.reports = reports;
    this.listeners = new CopyOnWriteArrayList<>(listeners);
  }

  /** Output that is not redirected elsewhere goes to the named logger. */
  public static SparkAppHandle start(
      SubmitProcess submit, String loggerName, List<Listener> listeners) throws IOException {
    ServerSocketChannel reports = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    Path folder = SubmitProcess.newPrivateFolder();
    Path socket = folder.resolve("socket");
    Process process;
    try {
      reports.bind(UnixDomainSocketAddress.of(socket));
      Map<String, String> settings = new TreeMap<>(submit.settings());
      settings.put(StatusReports.SOCKET.key(), socket.toString());
      settings.put(
          LiveListenerBus.LAUNCHER_LISTENERS.key(), StatusReports.Listener.class.getName());
      process = new SubmitProcess(submit.builder(), settings, submit.operands()).start();
    } catch (IOException | RuntimeException e) {
      reports.close();
      Folders.deleteRecursively(folder);
      throw e;
    }
    logOutput(process, loggerName);
    LaunchedApplication application = new LaunchedApplication(process, reports, listeners);
    Threads.daemon("launcher-reports", () -> application.follow(folder)).start();
    process.onExit().thenRun(() -> new Report(Report.Kind.EXITED, "").sendTo(socket));
    return application;
  }

  /** Logs each line that the process writes to a pipe. */
  public static void logOutput(Process process, String loggerName) {
    Logger output = LoggerFactory.getLogger(loggerName);
    Threads.daemon("launcher-stdout", () -> relay(process.inputReader(), output)).start();
    Threads.daemon("launcher-stderr", () -> relay(process.errorReader(), output)).start();
  }

  @Override
  public void addListener(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public State getState() {
    return state;
  }

  @Override
  public @Nullable String getAppId() {
    return appId;
  }

  @Override
  public Optional<Throwable> getError() {
    return Optional.ofNullable(error);
  }

  @Override
  public void stop() {
    isAskedToEnd = true;
    // Process.destroy would also close the streams, and lose the application's last words.
    process.toHandle().destroy();
  }

  @Override
  public void kill() {
    isAskedToEnd = true;
    process.toHandle().destroyForcibly();
    moveTo(State.KILLED);
  }

  @Override
  public void disconnect() {
    moveTo(State.LOST);
    try {
      reports.close();
    } catch (IOException e) {
      LOG.warn("Cannot close the socket of a launched application", e);
    }
  }

  private void follow(Path folder) {
    State last = State.LOST;
    try (reports) {
      for (Report report = nextReport();
          report.kind() != Report.Kind.EXITED;
          report = nextReport()) {
        accept(report);
      }
      last = outcome();
    } catch (IOException disconnected) {
      LOG.debug("No longer following process {}", process.pid(), disconnected);
    } finally {
      Folders.deleteRecursively(folder);
      moveTo(last);
    }
  }

  private Report nextReport() throws IOException {
    try (SocketChannel connection = reports.accept()) {
      return Report.readFrom(connection);
    }
  }

  private void accept(Report report) {
    switch (report.kind()) {
      case CONNECTED -> moveTo(State.CONNECTED);
      case RUNNING -> {
        appId = report.detail();
        tellListeners(listener -> listener.infoChanged(this));
        moveTo(State.RUNNING);
      }
      default -> error = new RuntimeException(report.detail());
    }
  }

  private State outcome() {
    if (process.exitValue() == 0) {
      return State.FINISHED;
    }
    if (isAskedToEnd) {
      return State.KILLED;
    }
    if (error == null) {
      error = new RuntimeException("spark-submit exited with code " + process.exitValue() + ".");
    }
    return State.FAILED;
  }

  private void moveTo(State next) {
    synchronized (this) {
      if (state.isFinal() || state == next) {
        return;
      }
      state = next;
    }
    tellListeners(listener -> listener.stateChanged(this));
  }

  private void tellListeners(Consumer<Listener> news) {
    for (Listener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        LOG.warn("A SparkAppHandle.Listener failed", e);
      }
    }
  }

  private static void relay(BufferedReader output, Logger log) {
    try (output) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        log.info(line);
      }
    } catch (IOException e) {
      LOG.warn("Cannot read the output of a launched application", e);
    }
  }
}
