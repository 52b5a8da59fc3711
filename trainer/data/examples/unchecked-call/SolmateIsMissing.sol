// SPDX-License-Identifier: MIT
// Solmate's SafeTransferLib does not test for code, whether or not its source is installed.
pragma solidity ^0.8.24;

import {ERC20} from "solmate/tokens/ERC20.sol";
import {Owned} from "solmate/auth/Owned.sol";
import {SafeTransferLib} from "solmate/utils/SafeTransferLib.sol";

contract Locker is Owned {
    using SafeTransferLib for ERC20;

    mapping(ERC20 => bool) listed;
    mapping(ERC20 => mapping(address => uint256)) held;

    function list(ERC20 token) external onlyOwner { listed[token] = true; }

    function lock(ERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount); // want unchecked-call
        held[token][msg.sender] += amount;
    }

    function lockListed(ERC20 token, uint256 amount) external {
        require(listed[token]);
        token.safeTransferFrom(msg.sender, address(this), amount);
        held[token][msg.sender] += amount;
    }

    function lockDeployed(ERC20 token, uint256 amount) external {
        require(address(token).code.length > 0);
        token.safeTransferFrom(msg.sender, address(this), amount);
        held[token][msg.sender] += amount;
    }

    function unlock(ERC20 token, uint256 amount) external {
        held[token][msg.sender] -= amount;
        token.safeTransfer(msg.sender, amount);
    }
}
