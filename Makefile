# Short names for the CMake presets. Each target first installs what it needs: see docs/develop/building.md.

# SETUP=no skips that; WERROR=ON makes warnings errors; ARGS goes to the program of `make run`.
SETUP ?= yes
WERROR ?= OFF
ARGS ?=
# The test programs to build and run, such as "pipe arcade", if not all.
ONLY ?=
# Where `make install` puts the program.
PREFIX ?= /usr/local
# What `make cross` builds for.
CPUS ?= aarch64 armhf s390x $(shell grep -qsw avx2 /proc/cpuinfo && echo fma)
# What `make fuzz` runs, if not every target, and the CPU time that each gets.
FUZZ ?=
FUZZ_SECONDS ?= 600
# How many ticks of random input `make soak` gives each game.
SOAK_TICKS ?= 1000000

setup = $(if $(filter no,$(SETUP)),@true,@bash scripts/setup.sh)
only_targets = $(if $(ONLY),--target $(ONLY:%=%_test))
only_tests = $(if $(ONLY),--tests-regex '^($(subst $() ,|,$(strip $(ONLY))))(_long)?$$')
ccache = $(shell command -v ccache)
# Otherwise ccache preprocesses each file once more.
export CCACHE_DEPEND = 1
configure = cmake --log-level=NOTICE -DHALFSPACE_WERROR=$(WERROR) \
	-DCMAKE_CXX_COMPILER_LAUNCHER=$(ccache) --preset

# Ninja does the work in parallel, and the targets share build folders.
.NOTPARALLEL:
.PHONY: program animations run test-programs test test-long bench lint asan tsan fuzz soak cross clean help

program: ## build build/release/halfspace
	$(setup) build window
	$(configure) release -DHALFSPACE_TESTS=OFF -DHALFSPACE_BENCH=OFF
	cmake --build build/release --target halfspace

run: program ## play; with no display, write a sheet of the autopilot's flight
	@bash scripts/play.sh build/release/halfspace $(ARGS)

test-programs:
	$(setup) build window test bench
	$(configure) release
	cmake --build build/release $(only_targets)

test: test-programs ## build everything and run the tests but the longest; with ONLY=pipe, just that program
	ctest --preset release $(if $(ONLY),--exclude-regex '_long$$',--label-exclude long) $(only_tests)

test-long: test-programs ## run the longest tests, such as each campaign on twenty seeds
	ctest --preset release --label-regex long $(only_tests)

bench: ## time the rasterizer beside other software renderers
	$(setup) build window bench
	$(configure) release -DHALFSPACE_TESTS=OFF
	cmake --build build/release --target bench

lint: ## run clang-format, shellcheck and clang-tidy
	$(setup) build window test bench lint
	$(configure) release
	@bash scripts/lint.sh build/release

animations: program ## make the README's animations again
	$(setup) animations
	@bash scripts/animations.sh build/release/halfspace

asan: ## run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	$(setup) build window test
	$(configure) asan
	cmake --build build/asan $(only_targets)
	bash scripts/fixed-addresses.sh ctest --preset asan $(only_tests)

tsan: ## run the tests that use threads under ThreadSanitizer
	$(setup) build test
	$(configure) tsan
	cmake --build --preset tsan
	bash scripts/fixed-addresses.sh ctest --preset tsan

fuzz: ## search for bad input with libFuzzer, under the sanitizers of `make asan`
	$(setup) build test fuzz
	CXX=$$(command -v clang++-22 || echo clang++-19) $(configure) fuzz
	cmake --build build/fuzz --target $(or $(FUZZ:%=%_fuzzer),fuzzers)
	@bash scripts/fuzz.sh $(FUZZ_SECONDS) $(FUZZ)

soak: ## play each game at random for hours of its time, restoring snapshots
	$(setup) build window test bench
	$(configure) release
	cmake --build build/release --target soak
	build/release/tests/fuzz/soak $(SOAK_TICKS)

cross: ## check that other CPUs, under qemu, give the same states, frames and sound
	$(setup) build window test cross
	$(configure) release -DHALFSPACE_BENCH=OFF
	cmake --build build/release --target halfspace raster_digest
	for cpu in $(CPUS); do \
		$(configure) $$cpu && cmake --build build/$$cpu --target halfspace raster_digest || exit; \
	done
	@bash scripts/cross-check.sh $(CPUS)

.PHONY: web web-check windows windows-check
windows_sdl = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/halfspace/sdl2-windows

web: ## build the web page in build/web/site
	$(setup) build web
	$(configure) web
	cmake --build --preset web

web-check: web program ## lint the web page, and play it in Chromium and Firefox
	$(setup) lint web-check
	@bash scripts/tidy-port.sh web
	cd tests/web && npm ci --silent && npm run --silent lint && npm test --silent

windows: ## build the zip for Windows in build/windows
	$(setup) build windows
	@bash scripts/windows-sdl.sh "$(windows_sdl)"
	$(configure) windows -DCMAKE_PREFIX_PATH="$(windows_sdl)"
	cmake --build build/windows --target zip

windows-check: windows program ## lint the code for Windows, and play the zip under wine
	$(setup) lint windows-check
	@bash scripts/tidy-port.sh windows
	xvfb-run --auto-servernum bash tests/windows/check.sh

.PHONY: install-engine template-check

install-engine: ## install the engine under PREFIX, for find_package
	$(setup) build window libretro
	$(configure) engine
	cmake --build build/engine
	cmake --install build/engine --component raster --prefix "$(PREFIX)"
	cmake --install build/engine --component engine --prefix "$(PREFIX)"

template-check: ## build examples/template outside the checkout by FetchContent, and play it
	$(setup) build window test
	@CMAKE_CXX_COMPILER_LAUNCHER=$(ccache) bash tests/template/check.sh

.PHONY: shipped install package package-check libretro libretro-check portmaster handheld

shipped:
	$(setup) build window libretro
	$(configure) package
	cmake --build build/package

install: shipped ## install the program, its desktop file and its manuals under PREFIX
	cmake --install build/package --component arcade --strip --prefix "$(PREFIX)"

package: shipped ## make a .deb and a tarball in build/package
	$(setup) package
	cpack --config build/package/CPackConfig.cmake

package-check: package ## install both, and a clone, outside the checkout, and play them
	$(setup) ports linux
	@bash tests/ports/package.sh

libretro: ## build build/package/halfspace_libretro.so and its .info
	$(setup) build libretro
	$(configure) package -DHALFSPACE_WINDOW=OFF
	cmake --build build/package --target halfspace_libretro

libretro-check: shipped ## play the core in RetroArch
	$(setup) ports retroarch
	@bash tests/ports/retroarch.sh

portmaster: shipped ## make build/portmaster/halfspace.zip, and libretro cores for its CPUs
	$(setup) portmaster
	bash scripts/sdl-sysroot.sh arm64 build/sysroot-aarch64
	bash scripts/sdl-sysroot.sh armhf build/sysroot-armhf
	bash scripts/sdl-sysroot.sh amd64 build/sysroot-x86_64
	zig=$$(bash scripts/find-zig.sh) && for cpu in aarch64 armhf x86_64; do \
		$(configure) handheld-$$cpu -DHALFSPACE_ZIG="$$zig" && \
		cmake --build build/handheld-$$cpu || exit; \
	done && bash packaging/portmaster/pack.sh build/package/halfspace "$$zig"

handheld: portmaster ## run that zip under qemu, and hold each game to its budget
	$(setup) ports handheld
	@bash tests/ports/handheld.sh
	@bash tests/ports/budget.sh
	@bash tests/ports/memory.sh

.PHONY: ports-check
ports-check: template-check cross package-check libretro-check handheld web-check windows-check ## check every port

.PHONY: limits
limits: ## count what files of up to a hundred times the usual size cost to read
	$(setup) build window test limits
	$(configure) release -DHALFSPACE_BENCH=OFF
	cmake --build build/release --target halfspace read_scores
	@bash tests/limits/costs.sh build/release

clean: ## delete everything that was built
	rm -rf build

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile
