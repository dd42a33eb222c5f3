package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;

/**
 * A Java stream that finds users' classes. A missing one fails at once: left to the stream, it
 * would be noted and skipped, and come out as a failed cast of a lambda.
 */
class UserObjectInput extends ObjectInputStream {
  private final UserClasses classes;
  private final Map<String, Class<?>> found = new HashMap<>();

  UserObjectInput(UserClasses classes, InputStream source) throws IOException {
    super(source);
    this.classes = classes;
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass descriptor) {
    return find(descriptor.getName());
  }

  Class<?> find(String name) {
    Class<?> type = found.get(name);
    if (type == null) {
      type = classes.load(name);
      found.put(name, type);
    }
    return type;
  }

  @Override
  @SuppressWarnings("deprecation") // The stream needs the class, and makes the instance itself.
  protected Class<?> resolveProxyClass(String[] names) {
    ClassLoader loader = classes.loader();
    Class<?>[] interfaces = new Class<?>[names.length];
    for (int i = 0; i < names.length; i++) {
      interfaces[i] = classes.load(names[i]);
      if (!Modifier.isPublic(interfaces[i].getModifiers())) {
        loader = interfaces[i].getClassLoader();
      }
    }
    return Proxy.getProxyClass(loader, interfaces);
  }
}
