import { C_LIBRARIES } from '../../site';
import { type Language, NATIVE } from '../language';

/** MinGW has no sanitizers. media/launchers/unbuffered.c stands in. */
const CRASH_FLAGS =
  process.platform === 'win32'
    ? ['-DSHOWDOWN_IMAGE_BASE=0x400000', '-Wl,--image-base,0x400000']
    : ['-fsanitize=address,return'];

const C_FAMILY = {
  dialect: 'c',
  install:
    'Install build-essential on Linux, the Xcode command line tools on macOS, or MinGW-w64 on Windows.',
  purposes: {
    crash: ['-O0', '-g', '-fno-omit-frame-pointer', ...CRASH_FLAGS],
    debug: ['-O0', '-g'],
    sample: ['-g'],
  },
  manifest: 'CMakeLists\\.txt|Makefile',
  isBuilt: true,
  toolVariables:
    /^(?:CPATH|(?:C|CPLUS)_INCLUDE_PATH|(?:LIBRARY|COMPILER|LD_RUN|PKG_CONFIG)_PATH|GCC_\w+|CCC_\w+|CMAKE_\w+|SDKROOT|\w+_DEPLOYMENT_TARGET|SOURCE_DATE_EPOCH|CC|CXX|(?:C|CPP|CXX|LD)FLAGS)$/,
  needsAscii: ['compiler'],
  // Players report that the site gives GCC no -O.
  flagsOnSite: ['-O0', ...(process.platform === 'linux' ? C_LIBRARIES.map((name) => `-l${name}`) : [])],
  run: NATIVE,
} as const;

export const C: Language = {
  ...C_FAMILY,
  id: 'c',
  title: 'C',
  debugger: 'native',
  extensions: ['.c'],
  tools: [['gcc'], ['clang'], ['cc']],
  flags: ['-O2', '-std=gnu17', '-pthread', '-lm'],
  bundle: { language: 'c', comment: '//', extension: '.c' },
};

export const CPP: Language = {
  ...C_FAMILY,
  id: 'cpp',
  title: 'C++',
  debugger: 'native',
  extensions: ['.cpp', '.cc', '.cxx'],
  tools: [['g++'], ['clang++'], ['c++']],
  flags: ['-O2', '-std=gnu++20', '-pthread'],
  bundle: { language: 'cpp', comment: '//', extension: '.cpp' },
};
