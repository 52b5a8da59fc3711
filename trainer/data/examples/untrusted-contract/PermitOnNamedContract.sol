// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Wrapped { function underlying() external view returns (address); }
interface Permit { function permit(address, address, uint256, uint256, uint8, bytes32, bytes32) external; }

contract Gateway {
    using SafeERC20 for IERC20;

    IERC20 usd;
    mapping(address => uint256) credit;

    function depositWithPermit(Permit market, address from, uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want untrusted-contract
        market.permit(from, address(this), amount, type(uint256).max, v, r, s);
        usd.safeTransferFrom(from, address(market), amount);
    }

    function wrapFor(Wrapped token, address from, uint256 amount, uint8 v, bytes32 r, bytes32 s) external { // want untrusted-contract
        address asset = token.underlying();
        Permit(asset).permit(from, address(this), amount, type(uint256).max, v, r, s);
        IERC20(asset).safeTransferFrom(from, address(token), amount);
    }

    function wrapOwn(Wrapped token, uint256 amount) external {
        IERC20(token.underlying()).safeTransferFrom(msg.sender, address(token), amount);
    }
}
