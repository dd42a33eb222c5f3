package dev.firesteel.core.data.artifacts;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads an application's jars, to which more can be added at any time. */
public final class UserClassLoader extends URLClassLoader {
  /** Types that pass between a program and the engine, and so must exist only once. */
  private static final List<String> SHARED_PACKAGES =
      List.of("java.", "scala.", "org.apache.spark.", "org.slf4j.", "dev.firesteel.");

  static {
    registerAsParallelCapable();
  }

  private final boolean userClassesFirst;

  /** With {@code userClassesFirst}, the jars shadow the parent's libraries and resources. */
  public UserClassLoader(ClassLoader parent, boolean userClassesFirst) {
    super(new URL[0], parent);
    this.userClassesFirst = userClassesFirst;
  }

  /** Adds a jar, or a folder of classes. */
  public void add(Path jar) {
    try {
      addURL(jar.toUri().toURL());
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!userClassesFirst || isShared(name)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      String file = name.replace('.', '/') + ".class";
      boolean shadows =
          findResource(file) != null && getPlatformClassLoader().getResource(file) == null;
      return shadows ? findClass(name) : super.loadClass(name, resolve);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = userClassesFirst ? findResource(name) : null;
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (!userClassesFirst) {
      return super.getResources(name);
    }
    List<URL> all = Collections.list(findResources(name));
    all.addAll(Collections.list(getParent().getResources(name)));
    return Collections.enumeration(all);
  }

  /** Closes the jars. Classes that have not been loaded by now cannot be any more. */
  @Override
  public void close() {
    try {
      super.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the parent's class of that name wins even with {@code userClassesFirst}. */
  public static boolean isShared(String className) {
    for (String prefix : SHARED_PACKAGES) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
