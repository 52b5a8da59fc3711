// SPDX-License-Identifier: MIT
// Vesting streams.
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import "@openzeppelin/contracts/utils/math/SafeCast.sol";
import "@openzeppelin/contracts/access/AccessControl.sol";

contract StreamHub is AccessControl {
    struct Stream {
        address to;
        uint72 total;
        uint72 taken;
        uint32 length;
    }

    bytes32 public constant MANAGER = keccak256("MANAGER");
    IERC20 public token;
    Stream[] public streams;
    uint96 public minimum;
    uint256 public budget;

    event Created(uint256 indexed id);

    constructor(IERC20 asset) {
        token = asset;
        _grantRole(MANAGER, msg.sender);
    }

    function _fit(uint256 x) internal pure returns (uint72) {
        require(x <= type(uint72).max, "fit");
        return uint72(x);
    }

    function create(address to, uint256 amount, uint256 length) external {
        require(amount >= minimum, "small");
        token.transferFrom(msg.sender, address(this), amount);
        Stream storage s = streams.push();
        s.to = to;
        s.total = uint72(amount); // want integer-overflow
        s.length = uint32(length); // want integer-overflow note
        emit Created(streams.length);
    }

    function open(address to, uint256 amount, uint256 length) external {
        require(amount >= minimum, "small");
        token.transferFrom(msg.sender, address(this), amount);
        Stream storage s = streams.push();
        s.to = to;
        s.total = _fit(amount);
        s.length = SafeCast.toUint32(length);
        emit Created(streams.length);
    }

    function take(uint256 id, uint256 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.to, "payee");
        s.taken += uint72(amount); // want integer-overflow
        require(s.taken <= s.total, "over");
        token.transfer(msg.sender, amount);
    }

    function pull(uint256 id, uint256 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.to, "payee");
        s.taken += _fit(amount);
        require(s.taken <= s.total, "over");
        token.transfer(msg.sender, amount);
    }

    function refill(uint256 id, uint72 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        unchecked {
            streams[id].total += amount; // want integer-overflow
        }
    }

    function topUp(uint256 id, uint72 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        streams[id].total += amount;
    }

    function setMinimum(uint256 value) external onlyRole(MANAGER) {
        minimum = uint96(value); // want integer-overflow note
    }

    function changeMinimum(uint256 value) external onlyRole(MANAGER) {
        minimum = SafeCast.toUint96(value);
    }

    function trim(uint256 value) external onlyRole(MANAGER) {
        unchecked {
            budget -= value; // want integer-overflow note
        }
    }

    function cut(uint256 value) external onlyRole(MANAGER) {
        require(budget >= value, "budget");
        unchecked {
            budget -= value;
        }
    }

    function setBudget(uint256 value) external onlyRole(MANAGER) {
        budget = value;
    }
}
