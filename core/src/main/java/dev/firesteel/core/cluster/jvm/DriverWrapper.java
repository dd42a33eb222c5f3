package dev.firesteel.core.cluster.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Secrets;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.data.artifacts.UserClassLoader;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.core.env.LogBackend;
import dev.firesteel.rpc.Protocol;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ThreadUtils;

/**
 * The main class of a cluster-mode driver's JVM. Its arguments are the driver's id, for whoever
 * lists processes, and the program's main class. The rest comes on stdin, where no one else can
 * read it. It exits when the program's main method throws, and when stdin ends with its parent's
 * death.
 */
public final class DriverWrapper {
  public static final int CLASS_NOT_FOUND = 101;
  private static final Duration GRACE = Duration.ofSeconds(5);

  sealed interface Input {
    Protocol<Input> PROTOCOL = Protocol.of(Input.class);
  }

  /** In the settings, {@code spark.jars} has the URIs of local files. */
  public record Handover(String secret, Map<String, String> settings, List<String> arguments)
      implements Input {
    public String toLine() {
      return UTF_8
          .decode(Base64.getEncoder().encode(PROTOCOL.encode(this, Integer.MAX_VALUE)))
          .toString();
    }
  }

  private DriverWrapper() {}

  public static void main(String[] arguments) throws IOException, IllegalAccessException {
    LogBackend.pickFirst();
    BufferedReader parent = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Handover handover =
        (Handover)
            Input.PROTOCOL.decode(ByteBuffer.wrap(Base64.getDecoder().decode(parent.readLine())));
    System.setIn(InputStream.nullInputStream());
    Threads.daemon("firesteel-parent-watch", () -> exitAtEndOf(parent)).start();
    Secrets.inherit(handover.secret());
    handover.settings().forEach(System::setProperty);
    HadoopLogin.perform(Settings.of(handover.settings()));
    try {
      Method main =
          Class.forName(arguments[1], false, loadJars(Settings.of(handover.settings())))
              .getMethod("main", String[].class);
      main.setAccessible(true); // Its class need not be public.
      main.invoke(null, (Object) handover.arguments().toArray(new String[0]));
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      System.err.println(
          "Error: Failed to load class "
              + arguments[1]
              + ". Give the full name of a class with a main method. "
              + e);
      System.exit(CLASS_NOT_FOUND);
    } catch (InvocationTargetException e) {
      // Threads that the program leaves behind must not keep a failed driver RUNNING.
      Thread.currentThread()
          .getUncaughtExceptionHandler()
          .uncaughtException(Thread.currentThread(), e.getCause());
      System.exit(1);
    }
  }

  private static ClassLoader loadJars(Settings settings) {
    UserClassLoader loader =
        new UserClassLoader(
            DriverWrapper.class.getClassLoader(), settings.get(DriverJvm.USER_CLASSES_FIRST));
    for (String jar : settings.get(Setting.list("spark.jars"))) {
      loader.add(Path.of(URI.create(jar)));
    }
    Thread.currentThread().setContextClassLoader(loader);
    return loader;
  }

  private static void exitAtEndOf(BufferedReader parent) {
    try {
      parent.transferTo(Writer.nullWriter());
      System.err.println("The Worker or ApplicationMaster has died, so this driver stops.");
    } catch (IOException e) {
      System.err.println(
          "The Worker or ApplicationMaster is out of reach, so this driver stops: " + e);
    }
    // Shutdown hooks may run, but one that hangs must not leave two drivers running.
    Threads.daemon("driver-exit", () -> System.exit(1)).start();
    ThreadUtils.sleepQuietly(GRACE);
    Runtime.getRuntime().halt(1);
  }
}
