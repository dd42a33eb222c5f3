package dev.firesteel.common;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Plug-ins and forks may rely on this type, or on each public type of this package: on its public
 * and protected members and nested types, unless they are {@link Internal}. The changelog names any
 * that changes. Whatever else is public under {@code dev.firesteel} may change with any release.
 */
@Documented
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface Public {}
