pragma solidity ^0.8.19;

// These draws can be foreseen, but nothing in sight pays by them. Whoever reads the result may, so each is a note.
contract NumberOfTheDay {
    uint8 public number;

    function turn() external {
        number = uint8(uint256(keccak256(abi.encodePacked(block.prevrandao, block.number))) % 37); // want weak-randomness note
    }
}

contract Weather {
    uint256 public sky;
    uint256 public changedAt;

    function change() external {
        require(block.timestamp > changedAt + 1 hours);
        changedAt = block.timestamp;
        sky = uint256(blockhash(block.number - 1)) % 4; // want weak-randomness note
    }
}

contract TableDie {
    uint256 public face;

    function toss() external {
        uint256 mixed = uint256(keccak256(abi.encodePacked(block.timestamp, block.coinbase)));
        face = (mixed % 6) + 1; // want weak-randomness note
    }
}
