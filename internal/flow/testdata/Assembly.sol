pragma solidity ^0.8.24;

contract Assembly {
    uint256 total;
    bytes kept;

    function onlyTheFirstWordIsTheLength(bytes memory data) external {
        assembly {
            sstore(total.slot, mload(data))
            sstore(total.slot, mload(add(data, 32)))
        }
    }

    function elementIsRead(uint256[] memory all, uint256 i) external {
        assembly { sstore(total.slot, mload(add(add(all, 0x20), mul(i, 0x20)))) }
    }

    function newArrayIsFilled(uint256 n) external {
        bytes memory made = new bytes(32);
        assembly { mstore(add(made, 32), n) }
        kept = made;
    }

    function freeMemoryIsFilled(bytes memory data) external {
        bytes memory copy;
        assembly {
            copy := mload(0x40)
            mcopy(add(copy, 32), add(data, 36), 32)
        }
        kept = copy;
    }
}
