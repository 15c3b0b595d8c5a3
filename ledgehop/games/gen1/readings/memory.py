"""The console's memory, with the cartridge's table of addresses."""

from ledgehop.core.emulator import Emulator
from ledgehop.games.gen1.ram import RamAddresses


class Memory:
    def __init__(self, emulator: Emulator, ram: RamAddresses) -> None:
        self.ram = ram
        self.byte, self.read, self.battery = emulator.byte, emulator.read, emulator.battery

    def bit(self, address: int, index: int) -> bool:
        return bool(self.byte(address + index // 8) >> index % 8 & 1)

    def started(self) -> bool:
        return self.bit(self.ram.status_flags_6, 0)
