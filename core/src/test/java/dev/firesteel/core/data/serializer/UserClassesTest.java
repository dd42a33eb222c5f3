package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.serializer.Samples.Point;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that only a child loader has, that the reader lacks, or has in another version. */
class UserClassesTest {
  private static final String PROGRAM =
      """
      import java.io.Serializable;
      import java.util.*;
      import java.util.function.Supplier;
      public class Program implements Supplier<List<Object>> {
        record Item(%s value) implements Serializable {}
        public List<Object> get() {
          Item item = new Item(5);
          Object lambda = (Supplier<String> & Serializable) () -> "ran " + item.value();
          return List.of(item, lambda, Set.of(lambda), new RuntimeException("failed") {});
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compileTwoVersions() throws IOException {
    for (String type : List.of("int", "long")) {
      Path source = Files.createDirectory(folder.resolve(type)).resolve("Program.java");
      Files.writeString(source, PROGRAM.formatted(type));
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, "-proc:none", "-cp", ".", source.toString()))
          .isZero();
    }
  }

  private static URLClassLoader loader(String version) throws IOException {
    return new URLClassLoader(
        new URL[] {folder.resolve(version).toUri().toURL()},
        UserClassesTest.class.getClassLoader());
  }

  private static List<?> samples(ClassLoader loader) throws ReflectiveOperationException {
    return (List<?>)
        ((Supplier<?>) loader.loadClass("Program").getConstructor().newInstance()).get();
  }

  @Test
  void aMissingClassIsNamedAndWorksOnceItsJarIsAdded() throws Exception {
    try (URLClassLoader loader = loader("int")) {
      ClassLoader[] current = {getClass().getClassLoader()};
      ClosureSerializer closures =
          new ClosureSerializer(new RecordSerializer(Settings.empty(), () -> current[0]));
      List<Supplier<Object>> copiers =
          samples(loader).subList(0, 3).stream()
              .map(sample -> closures.copier(closures.serialize(sample)))
              .toList();

      for (Supplier<Object> copier : copiers) {
        assertThatThrownBy(copier::get)
            .isInstanceOf(PermanentFailure.class)
            .hasMessageContainingAll("The class Program", "--jars or spark.jars");
      }
      current[0] = loader;

      assertThat(copiers.get(0).get()).isEqualTo(samples(loader).get(0));
      assertThat(((Supplier<?>) copiers.get(1).get()).get()).isEqualTo("ran 5");
      assertThat(((Supplier<?>) ((Set<?>) copiers.get(2).get()).iterator().next()).get())
          .isEqualTo("ran 5");
    }
  }

  @Test
  void kryoNamesAMissingClassToo() throws Exception {
    try (URLClassLoader loader = loader("int")) {
      Point point = new Point(1);
      point.held = samples(loader).get(0);

      assertThatThrownBy(() -> Wire.kryo().copy(point))
          .isInstanceOf(PermanentFailure.class)
          .hasMessageContainingAll("Program$Item", "--jars");
    }
  }

  @Test
  void anExceptionOfAMissingClassArrivesAsAStandIn() throws Exception {
    try (URLClassLoader loader = loader("int")) {
      ClosureSerializer closures =
          new ClosureSerializer(new RecordSerializer(Settings.empty(), getClass()::getClassLoader));
      byte[] bytes = closures.serializeThrowable((Throwable) samples(loader).get(3));

      assertThat(closures.deserializeThrowable(bytes)).hasToString("Program$1: failed");
    }
  }

  @Test
  void anotherVersionOfAClassIsRefused() throws Exception {
    try (URLClassLoader writing = loader("int");
        URLClassLoader reading = loader("long")) {
      InputStream bytes = Wire.standard().serializer.serialize(samples(writing).get(0)).open();

      assertThatThrownBy(
              () -> new RecordSerializer(Settings.empty(), () -> reading).deserialize(bytes))
          .isInstanceOf(InvalidClassException.class)
          .hasMessageContainingAll("Program$Item", "another version");
    }
  }

  @Test
  void aLoaderCanBeCollectedOnceItsSerializerIsGone() throws Exception {
    WeakReference<ClassLoader> used = useALoader();

    await()
        .until(
            () -> {
              System.gc();
              return used.refersTo(null);
            });
  }

  private static WeakReference<ClassLoader> useALoader() throws Exception {
    try (URLClassLoader loader = loader("int")) {
      RecordSerializer serializer = new RecordSerializer(Settings.empty(), () -> loader);
      Object lambda = samples(loader).get(1);
      for (int i = 0; i < ObjectCodec.USES_BEFORE_SPECIALISING + 500; i++) {
        serializer.deserialize(serializer.serialize(lambda).open());
      }
      return new WeakReference<>(loader);
    }
  }
}
