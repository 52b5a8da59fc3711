pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

// The draw is only compared with running totals, and what it picks is paid out and returned.
contract Chests {
    struct Prize { IERC20 token; uint256 amount; uint256 left; }
    Prize[] public prizes;
    uint256 public left;
    mapping(address => uint256) public chests;

    function _pick(uint256 roll) private returns (Prize memory won) {
        uint256 passed;
        for (uint256 i; i < prizes.length; ++i) {
            passed += prizes[i].left;
            if (roll < passed) {
                prizes[i].left -= 1;
                won = prizes[i];
                break;
            }
        }
    }

    function open() external returns (Prize memory won) {
        chests[msg.sender] -= 1;
        won = _pick(uint256(keccak256(abi.encode(msg.sender, blockhash(block.number - 1)))) % left--); // want weak-randomness
        won.token.transfer(msg.sender, won.amount);
    }
}

contract Wheel {
    IERC20 public gold;
    IERC20 public silver;
    uint256 public slices = 40;
    mapping(address => uint256) public spins;

    function spin() external returns (IERC20 won) {
        spins[msg.sender] -= 1;
        uint256 slice = uint256(keccak256(abi.encodePacked(block.prevrandao, msg.sender))) % slices; // want weak-randomness
        won = slice < 2 ? gold : silver;
        won.transfer(msg.sender, 1e18);
    }
}
