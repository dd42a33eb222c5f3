package dev.firesteel.core.data.artifacts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import javax.tools.ToolProvider;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class UserClassLoaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shadowsLibrariesOnlyIfAskedAndNeverSharedTypes(boolean userFirst) throws Exception {
    try (UserClassLoader parent = new UserClassLoader(getClass().getClassLoader(), false);
        UserClassLoader loader = new UserClassLoader(parent, userFirst)) {
      parent.add(Jars.write(folder.resolve("parent.jar"), "parent"));
      loader.add(
          Jars.write(
              folder.resolve("user.jar"),
              "user",
              StringUtils.class,
              Tuple2.class,
              Settings.class,
              ToolProvider.class));

      assertThat(loader.loadClass(StringUtils.class.getName()).getClassLoader() == loader)
          .isEqualTo(userFirst);
      assertThat(Jars.originOf(loader)).isEqualTo(userFirst ? "user" : "parent");
      assertThat(Collections.list(loader.getResources("origin.txt")))
          .hasSize(2)
          .first()
          .isEqualTo(loader.getResource("origin.txt"));
      for (Class<?> shared : List.of(Tuple2.class, Settings.class, ToolProvider.class)) {
        assertThat(loader.loadClass(shared.getName())).isSameAs(shared);
      }
    }
  }
}
