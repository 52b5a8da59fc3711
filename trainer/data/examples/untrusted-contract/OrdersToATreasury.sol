// SPDX-License-Identifier: MIT
// A treasury that pays on this contract's orders.
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";

interface ITreasury {
    function transfer(address token, address to, uint256 amount) external;
}

contract StableSale is Ownable {
    ITreasury treasury;
    address stable;
    mapping(IERC20 => bool) accepted;

    function accept(IERC20 token) external onlyOwner { accepted[token] = true; }

    function buyWithAnything(IERC20 token, uint256 amount) external {
        require(token.transferFrom(msg.sender, address(treasury), amount)); // want untrusted-contract
        treasury.transfer(stable, msg.sender, amount);
    }

    function buy(IERC20 token, uint256 amount) external {
        require(accepted[token] && token.transferFrom(msg.sender, address(treasury), amount));
        treasury.transfer(stable, msg.sender, amount);
    }
}
