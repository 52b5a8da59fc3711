pragma solidity ^0.8.20;

contract Dice {
    function roll(uint256 sides) external view returns (uint256) {
        return uint256(keccak256(abi.encode(block.prevrandao, block.timestamp))) % sides + 1; // want weak-randomness
    }
}

contract Entropy {
    uint256 nonce;

    function next(uint256 salt) external returns (uint256) {
        return uint256(keccak256(abi.encodePacked(blockhash(block.number - 1), salt, ++nonce))); // want weak-randomness
    }
}

contract BlockFacts {
    function parent() external view returns (bytes32) { return blockhash(block.number - 1); }

    function idOf(address account) external view returns (bytes32) { return keccak256(abi.encode(account, block.timestamp)); }

    function secondOfDay() external view returns (uint256) { return block.timestamp % 1 days; }
}
