package dev.firesteel.dev;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import dev.firesteel.common.Internal;
import dev.firesteel.common.Public;
import java.util.Set;
import java.util.stream.Stream;

/** What plug-ins and forks may rely on: see {@link Public}. */
final class Surface {
  private Surface() {}

  static boolean includes(JavaClass type) {
    return isVisible(type)
        && type.getEnclosingClass()
            .map(Surface::includes)
            .orElseGet(
                () ->
                    type.isAnnotatedWith(Public.class)
                        || type.getPackage().isAnnotatedWith(Public.class));
  }

  static Stream<JavaMember> members() {
    return ProductClasses.ALL.stream()
        .filter(Surface::includes)
        .flatMap(type -> type.getMembers().stream())
        .filter(member -> isVisible(member) && !member.isAnnotatedWith(Internal.class));
  }

  /** One line for a member, which changes whenever code compiled against it would not link. */
  static String describe(JavaMember member) {
    JavaClass type =
        member instanceof JavaCodeUnit code
            ? code.getRawReturnType()
            : ((JavaField) member).getRawType();
    String modifier = member.getModifiers().contains(JavaModifier.STATIC) ? " static" : "";
    return member.getFullName() + modifier + " " + type.getName();
  }

  private static boolean isVisible(HasModifiers part) {
    Set<JavaModifier> modifiers = part.getModifiers();
    return !modifiers.contains(JavaModifier.SYNTHETIC)
        && (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED));
  }
}
